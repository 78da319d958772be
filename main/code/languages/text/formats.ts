import { bracketed, jsonKeys, assignedKeys, yamlKeys } from './keys';
import { markdownHeadings, matching, underlinedHeadings, type Outliner } from './headings';

/** A kind of file that has no grammar. It is searched as text, and has no edges. */
export interface TextFormat {
  id: string;
  paths: RegExp;
  /** Written for people: naming a symbol in it runs nothing. */
  isProse?: true;
  outline?: Outliner;
}

const PLAIN: TextFormat = { id: 'text', paths: /^/ };

const SQL_DEFINITION =
  /^[ \t]*CREATE (?:[A-Z]+ ){0,4}?(?:TABLE|VIEW|FUNCTION|PROCEDURE|TRIGGER|TYPE|INDEX) (?:IF NOT EXISTS )?["`[]?(?<name>[\w.]+)/gim;
const TEMPLATE_PART =
  /<h(?<level>[1-6])\b[^<>]{0,200}>(?<name>[^<>\n]{1,200})<\/h|\{[%{]-? ?(?:block|macro|define) "?(?<part>[\w./-]+)/gi;

/** The first that matches decides. */
const FORMATS: readonly TextFormat[] = [
  { id: 'markdown', paths: /\.(md|markdown|mdc)$/i, isProse: true, outline: markdownHeadings },
  { id: 'mdx', paths: /\.(mdx|rmd|qmd)$/i, outline: markdownHeadings },
  { id: 'rst', paths: /\.rst$/i, isProse: true, outline: underlinedHeadings },
  {
    id: 'asciidoc',
    paths: /\.(adoc|asciidoc|org|rdoc)$/i,
    isProse: true,
    outline: matching(/^(?<marks>={1,6}) +(?<name>\S.*)/gm),
  },
  { id: 'json', paths: /\.(json[c5]?|webmanifest)$|(^|\/)\.(babel|eslint)rc$/i, outline: jsonKeys },
  { id: 'yaml', paths: /\.ya?ml$/i, outline: yamlKeys },
  { id: 'toml', paths: /\.toml$/i, outline: bracketed },
  { id: 'ini', paths: /\.(ini|cfg|conf|service|editorconfig)$/i, outline: bracketed },
  { id: 'properties', paths: /\.properties$|(^|\/)\.env\.[^/]*$/i, outline: assignedKeys },
  { id: 'sql', paths: /\.sql$/i, outline: matching(SQL_DEFINITION) },
  {
    id: 'template',
    paths:
      /\.(x?html?|gohtml|tmpl|tpl|j2|jinja2?|njk|twig|erb|haml|slim|ejs|hbs|mustache|liquid|pug|jsp|razor|cshtml|heex|astro)$/i,
    outline: matching(TEMPLATE_PART),
  },
  { id: 'xml', paths: /\.(xml|xaml|fxml|xsd|plist|storyboard|xib|csproj)$/i },
  { id: 'css', paths: /\.(css|scss|sass|less)$/i },
  {
    id: 'make',
    paths: /(^|\/)(gnu)?makefile$|\.mk$/i,
    outline: matching(/^(?<name>\w[\w./-]*) *:(?!=)/gm),
  },
  { ...PLAIN, paths: /(^|\/)(CMakeLists|entry_points)\.txt$|(^|\/)templates?\/.*\.txt$/ },
  {
    id: 'prose',
    paths:
      /\.(txt|po|pot|tex|[1-8])$|(^|\/)(readme|change(s|log)|news|history|licen[cs]e|copying|notice|authors|contributors|todo)$/i,
    isProse: true,
    outline: underlinedHeadings,
  },
];

export function textFormatOf(path: string): TextFormat {
  return FORMATS.find(({ paths }) => paths.test(path)) ?? PLAIN;
}
