/**
 * The one small language into which every real one is translated. An expression says how to reach
 * a value; the resolver evaluates it. `E` refers to another expression and `D` to a declaration.
 */
export type Expression<E = number, D = number> =
  | ['unknown']
  /** Null, or anything else on which nothing can be called. */
  | ['nothing']
  | ['declared', ...D[]]
  /** A name that no local binds, looked up from this container outwards. */
  | ['name', string, D]
  /** The same where a type is meant, so that a method of that name is passed by. */
  | ['name', string, D, 'type']
  /** A type of the language's prelude, whatever the file calls by that name. */
  | ['builtin', string]
  /** What an import specifier names. */
  | ['module', string]
  | ['member', E, string]
  /** Like `member`, but a miss gives nothing rather than an unknown. */
  | ['optional', E, string]
  /** The field that an argument of this name sets when this class is called, as a dataclass is. */
  | ['initialized', E, string]
  /** What the operand gives, less whatever is unknown or lies outside the project. */
  | ['present', E]
  /** A method of the first operand, or else an extension function that the `name` finds for it. */
  | ['extended', E, string, E]
  /** The callee, then the arguments. */
  | ['call' | 'new', E, ...E[]]
  /** An argument passed by name. */
  | ['named', E, string]
  /** An argument that stands for any number of them. */
  | ['spread', E]
  /** A type or function, then its type arguments. */
  | ['generic', E, ...E[]]
  /** A value of this type. */
  | ['instance', E]
  /** The class of this value. */
  | ['classOf', E]
  | ['self' | 'super', D]
  | ['either', ...E[]]
  /** A value of a type, and one of an interface that an extension makes it implement. */
  | ['conformance', E, E]
  /** The first operand that gives anything known. */
  | ['first', ...E[]]
  /** The type that a call expects of its argument at this position. */
  | ['expected', E, `${number}`]
  /** The type of a function's parameter at this position. */
  | ['parameter', E, `${number}`]
  /** A callee, and the type that its result is expected to have. */
  | ['returning', E, E]
  /** A value that is known to be this constant, as the tag of a union's member is. */
  | ['literal', E, string]
  /** The members of a union whose field, named first, can hold the constant named second. */
  | ['tagged', E, string, string]
  /** What `this` is inside a function of this type. */
  | ['receiver', E]
  /** The type that this call of a type guard proves its first argument to have. */
  | ['guarded', E]
  /** What a language or a framework reaches without the source naming it. A miss is no fault. */
  | ['implied', E]
  /** The same, where it is only likely. */
  | ['possibly', E]
  /** The listeners on a channel for the message of this name, from this sender if there is one. */
  | ['sent', string, string, ...E[]];

/** Whether the numbers in an expression are declarations. Otherwise they are expressions. */
export function refersToDeclarations([operator]: Expression): boolean {
  return (
    operator === 'declared' || operator === 'name' || operator === 'self' || operator === 'super'
  );
}

/** Members that source code cannot spell, through which syntax reaches a type's contents. */
export const Protocol = {
  Awaited: '[awaited]',
  Iterated: '[iterated]',
  Indexed: '[indexed]',
  Called: '[called]',
  Constructed: '[constructed]',
  Converted: '[converted]',
} as const;

/** The `literal` around an argument that is passed by reference. */
export const BY_REFERENCE = '[reference]';

/** The name of an argument that goes to the last parameter, as a trailing lambda does. */
export const LAST_PARAMETER = '[last]';
