import type { GrammarName } from '../../native/grammars';

const typescript = `
import { type Tax, rate as vat } from './tax';

/** Adds up a basket. */
export abstract class Cart<Item extends { price: number }> implements Iterable<Item> {
  #items: Item[] = []; // Never shared.
  total(tax?: Tax): number {
    return this.#items.reduce((sum, { price }) => sum + price, 0) * vat(tax!);
  }
  label = async () => \`\${this.total()} for \${/\\d+/u.source}\`;
}
`;

/** Valid source for each grammar. A grammar that is added without a sample fails the suite. */
export const SAMPLES: Record<GrammarName, string> = {
  bash: `
source "$(dirname "$0")/tax.sh"
total() { for price in "$@"; do rate "$price" | tr -d ' '; done; } # Adds up.
`,
  c: `
#include "tax.h"
static int total(const struct cart *cart) { return cart->sum * rate(/* none */); }
`,
  cpp: `
template <class Item> struct Cart : Base<Item> {
  auto total() const -> int { return tax::rate(R"(none)") * sum_; }
};
`,
  csharp: `
namespace Shop;
class Cart<Item> : Base { public int Total(Tax? tax) => items.Sum(i => i.Price) * Rate($"{tax}"); }
`,
  go: `
package shop
func (cart *Cart[Item]) Total(rates ...int) (int, error) { return cart.sum * tax.Rate("none"), nil }
`,
  java: `
class Cart<Item> extends Base { @Override int total(Tax tax) { return sum(Item::price) * tax.rate(); } }
`,
  kotlin: `
class Cart<Item>(val items: List<Item>) : Base() {
  fun total(tax: Tax?) = items.sumOf { it.price } * rate("$tax")
}
`,
  php: `<?php
class Cart extends Base { function total(?Tax $tax): int { return $this->sum * Tax::rate("$tax"); } }
?>
`,
  rust: `
impl<Item: Priced> Cart<Item> {
  fn total(&self) -> Option<u32> { Some(self.sum(|item| item.price) * tax::rate(r#"none"#)?) }
}
`,
  ruby: `
class Cart < Base
  def total(tax: nil) = items.sum { |item| item.price } * Tax.rate("#{tax}")
end
`,
  dart: `
class Cart<T extends Priced> extends Base {
  int total({Tax? tax}) => items.map((item) => item.price).length * rate(tax!);
}
`,
  swift: `
struct Cart<Item: Priced>: Base {
  func total(with tax: Tax?) -> Int { items.map { $0.price }.count * rate(of: tax!) }
}
`,
  javascript: `
const { rate } = require('./tax');
export default class Cart extends Base {
  static *items() { yield <li key={1}>{rate(/* none */)}</li>; }
}
`,
  python: `
from .tax import rate as vat

class Cart(Base, metaclass=Meta):
    """Adds up a basket."""

    @property
    async def total(self, *items: int, **more) -> float:
        # Never negative.
        return max(0, sum(item for item in items if item not in more)) * vat(f"{self!r:>4}")
`,
  tsx: `${typescript}\nconst view = <Cart<Book> {...props}>Only {count} left</Cart>;\n`,
  typescript,
};
