import { Argument, type Command } from 'commander';
import { examples, printText } from './terminal';

/** Each asks the command itself, so it stays right after an upgrade. With no answer, files complete. */
const SCRIPTS = {
  bash: `_cairn() {
  COMPREPLY=($(compgen -W "$(cairn __complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}")" -- "$2"))
}
complete -o default -F _cairn cairn`,
  zsh: `_cairn() {
  compadd -- $(cairn __complete -- "\${(@)words[2,CURRENT]}") || _files
}
compdef _cairn cairn`,
  fish: `complete -c cairn -a '(cairn __complete -- (commandline -opc)[2..] (commandline -ct | string collect -a))'`,
  powershell: `Register-ArgumentCompleter -Native -CommandName cairn -ScriptBlock {
  param($word, $ast)
  $words = @($ast.CommandElements | Select-Object -Skip 1 | ForEach-Object { "$_" })
  if (-not $word) { $words += ' ' }
  cairn __complete '--' @words | Where-Object { $_ -like "$word*" }
}`,
};

export function addCompletionCommands(program: Command): void {
  program
    .command('completions')
    .description("Print a script that completes Cairn's commands in your shell")
    .addArgument(new Argument('<shell>', 'which shell').choices(Object.keys(SCRIPTS)))
    .addHelpText(
      'after',
      examples('source <(cairn completions bash)', 'cairn completions fish | source'),
    )
    .action((shell: keyof typeof SCRIPTS) => printText(SCRIPTS[shell]));

  program
    .command('__complete', { hidden: true })
    .argument('[words...]')
    .action(async (words: string[]) => {
      const found = await completionsOf(program, words.slice(0, -1), words.at(-1) ?? '');
      printText(found.join('\n'));
    });
}

/** What may stand in the place of `typed`, after the words `before`. */
async function completionsOf(command: Command, before: string[], typed: string): Promise<string[]> {
  const help = command.createHelp();
  const [first, ...rest] = before;
  const inner = command.commands.find((each) => each.name() === first);
  if (inner) return completionsOf(inner, rest, typed);

  const options = help.visibleOptions(command);
  const awaitsValue = options.find(({ long, required }) => required && long === before.at(-1));
  if (awaitsValue) return awaitsValue.argChoices ?? [];
  if (typed.startsWith('-')) return options.flatMap(({ long }) => long ?? []);
  if (command.name() === 'call' && before.length === 0) {
    return (await import('../engine/operations')).operations.map(({ name }) => name);
  }
  const place = before.filter((word) => !word.startsWith('-')).length;
  const argument = command.registeredArguments.find(({ variadic }, at) => variadic || at === place);
  const commands = place === 0 ? help.visibleCommands(command).map((each) => each.name()) : [];
  return [...commands, ...(argument?.argChoices ?? [])];
}
