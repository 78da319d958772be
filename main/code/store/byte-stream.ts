const MORE = 0x80;
const DIGIT = 0x7f;

/** Writes whole numbers from 0 to 2³¹, seven bits to a byte. A text is its place in `words`. */
export class ByteWriter {
  readonly words: string[] = [];
  private readonly places = new Map<string, number>();
  private bytes = new Uint8Array(4096);
  private length = 0;

  get written(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  number(value: number): void {
    if (value >>> 0 !== value) throw new RangeError(`${value} is not a count or an index.`);
    if (this.length + 5 > this.bytes.length) this.grow();
    let rest = value;
    for (; rest > DIGIT; rest >>>= 7) this.bytes[this.length++] = (rest & DIGIT) | MORE;
    this.bytes[this.length++] = rest;
  }

  numbers(values: readonly number[]): void {
    this.number(values.length);
    for (const value of values) this.number(value);
  }

  word(word: string): void {
    this.number(this.indexOf(word));
  }

  indexOf(word: string): number {
    let place = this.places.get(word);
    if (place === undefined) this.places.set(word, (place = this.words.push(word) - 1));
    return place;
  }

  private grow(): void {
    const larger = new Uint8Array(this.bytes.length * 4);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

export class ByteReader {
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    readonly words: readonly string[],
  ) {}

  number(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) throw new RangeError('Stored facts end too soon.');
      value |= (byte & DIGIT) << shift;
      if (byte < MORE) return value;
    }
  }

  numbers(): number[] {
    return this.list(readNumber);
  }

  word(): string {
    return this.words[this.number()] as string;
  }

  /** Made at its full length, since a list that grows keeps room for many more. */
  list<Item>(read: (reader: ByteReader) => Item): Item[] {
    const items = new Array<Item>(this.number());
    for (let index = 0; index < items.length; index++) items[index] = read(this);
    return items;
  }
}

function readNumber(reader: ByteReader): number {
  return reader.number();
}
