import fc from 'fast-check';
import { oneOf, text, type EditableLanguage } from './language';

const fixture = oneOf('oven', 'tray');
const signal = oneOf('sold', 'burnt');
const prefix = oneOf('"/a"', '"/b"', 'ROOT + "/c"');

/** What files find in each other without naming it: fixtures, receivers and the parts of routes. */
export const frameworks: EditableLanguage = {
  paths: ['conftest.py', 'shop.py', 'app/conftest.py', 'app/test_a.py', 'app/test_b.py'],
  header: oneOf(
    'import pytest\nfrom shop import *',
    'import pytest, fastapi\nfrom shop import Oven, sold, burnt, PATH',
  ),
  declaration: fc.oneof(
    text`@pytest.fixture${oneOf('', '(autouse=True)')}\ndef ${fixture}(${oneOf('', 'oven')}): return ${oneOf('Oven()', '1')}`,
    text`def test_it(${fixture}): oven.heat()`,
    oneOf('class Oven:\n    def heat(self): pass'),
    text`${signal} = Signal()`,
    text`@receiver(${signal})\ndef cook(): pass`,
    text`def tell(): ${signal}.send(sender=1)`,
    text`${oneOf('ROOT', 'PATH')} = ${prefix}`,
    oneOf('@app.get(PATH)\ndef show(): pass'),
  ),
  broken: oneOf('def oven(:', '@pytest.'),
  manifests: {},
  edgeKinds: ['imports', 'references'],
};
