const MODIFIER = String.raw`(?:@[\w.]+(?:\([^()]*\))?|public|private|internal|protected|actual)`;
const CONSTRUCTOR_BELOW = new RegExp(
  String.raw`(\bclass \w+(?:<[^\n]*>)?)(\r?\n\s*(?:${MODIFIER}\s+)*constructor\()`,
  'g',
);
const CLASS_ON_ONE_LINE =
  /^([^"\n{]*\b(?:class|object|interface)\b[^"\n{]*\{[^"\n]*\b(?:fun|val|var)\b.*[^\s;]) \}(\r?)$/gm;

/**
 * The grammar wants a primary constructor on the line of its class, and a line break or a semicolon
 * after a class's last member. The line breaks move into the constructor's brackets.
 */
export function withPlainLayout(text: string): string {
  return text
    .replace(CONSTRUCTOR_BELOW, (_, name: string, header: string) => {
      return name + header.replace(/\s+/g, ' ') + header.replace(/[^\n]/g, '');
    })
    .replace(CLASS_ON_ONE_LINE, '$1;}$2');
}
