/**
 * The turns of phrase by which a user lays down a rule or objects, a line for each language: English,
 * German, French, Spanish, Portuguese, Italian, Dutch, Polish, Turkish and Russian as whole words, then
 * Chinese, Japanese and Korean. `^` is the start of a sentence, and `§` that of a clause.
 */

const CLAUSE = String.raw`(?:^|[,;:—–]\s*| - )(?:(?:and|but|so|also|oh|just|please|pls|bitte),? ){0,3}`;

function cue(spaced: string[], unspaced = ''): RegExp {
  const words = spaced.join('|').replaceAll('§', CLAUSE);
  const whole = String.raw`(?:(?<![\p{L}\p{N}_./-])|(?=[,;:]| - ))(?:${words})(?![\p{L}\p{N}_])`;
  return new RegExp(unspaced ? `${whole}|${unspaced}` : whole, 'iu');
}

const VERB = String.raw`(?!mind|\w+(?:[^su]s|[^e]ed|ing)\b|(?:been|seen|saw|had|got|said|thought|knew)\b)\w+`;

/** Says that it holds beyond the task at hand. */
export const STANDING = cue(
  [
    'from (?:now|here) on|going forward|in (?:the )?future|§next time|henceforth|as a (?:general )?rule|§in general|for (?:the record|future reference)',
    String.raw`§(?:remember|keep in mind|bear in mind|note for later)(?: that|:| to always| we| this)|§(?:whenever|any ?time|every time|each time) you`,
    "(?:i|we)(?:'d| would| really| generally| much| strongly)? (?:prefer|rather(?! (?:go|wait|see|talk|look)\\b))|(?:my|our) preference|i (?:hate|dislike|can't stand)|§prefer",
    "i (?:always|never) want|i (?:don't|do not) (?:like|ever want)|i like (?:my|to keep|it when|.+ better than)|(?:don't|do not|not) ever",
    "(?:our|the team's|house|team|company|project) (?:convention|policy|rule|style|standard)s?|the (?:convention|rule) (?:here )?is|by convention|(?:is|are) (?:banned|forbidden|not allowed|off.limits)|we(?:'ve| have)? (?:decided|agreed)",
    "we (?:don't|do not|only|no longer) (?:use|do|allow|write|put|commit|support|mock|add|store)|§we (?:use|write|keep|store|name|put) .*(?:here|not|never|everywhere|for (?:all|every\\w*))",
    "(?:in|for|across) (?:this|our) (?:repo(?:sitory)?|project|code ?base|team),? (?:we|you|always|never|all|every\\w*|use|don't)",
    String.raw`(?:§|(?:we|you)(?: should| must)? |you to |(?<!(?:it|this|that|which|they) )(?:should|must) )(?:always|never) ${VERB}`,
    'ab (?:jetzt|sofort)|von nun an|(?:in )?zukunft|(?:zu)?künftig|grundsätzlich|ich bevorzuge|merke? dir|bei uns',
    "désormais|dorénavant|à partir de maintenant|à l'avenir|je préfère|chez nous|dans ce (?:projet|dépôt),? on",
    'a partir de ahora|de ahora en adelante|en el futuro|prefiero|recuerda que|en este (?:proyecto|repo\\w*),? (?:no )?\\p{L}+mos',
    'a partir de agora|de agora em diante|daqui (?:para|pra) frente|prefiro|lembre-se',
    "d'ora in (?:poi|avanti)|da (?:ora|adesso) in poi|preferisco|ricorda che",
    'vanaf nu|voortaan|ik heb liever',
    'od teraz|wolę|pamiętaj',
    'bundan (?:sonra|böyle)|tercih ederim',
    'отныне|впредь|в дальнейшем|в будущем|предпочитаю|запомни|у нас принято',
  ],
  '以后|以後|今后|从现在|一律|记住|我更喜欢|我偏好|我们约定|今後|これからは|次から|覚えておいて|앞으로|이제부터|선호',
);

/** "Always" and "never" where grammar does not show here whether they give an order or tell of a fault. */
export const ABSOLUTE = cue(
  [
    'immer(?! noch| wieder)|niemals|(?<![ąęłżźśćń].*)nie(?!.*[ąęłżźśćń])|stets',
    'toujours(?! pas)|jamais|siempre|nunca|jamás|sempre|non \\p{L}+ mai|altijd|nooit',
    'zawsze|nigdy|her zaman|asla|всегда|никогда',
  ],
  '始终|永远|总是要|务必|绝不|绝对不|禁止|必ず|常に|絶対に|항상|절대|반드시',
);

/** Turns down what the agent has just done or proposed. */
export const OBJECTION = cue(
  [
    String.raw`^(?:(?:no+|nope|nah|wrong|stop|wait|whoa|ugh|nein|nee|non|não|nie|hayır|нет|стоп|falsch)(?=\s*[,.!:;—–-])|no no|no(?= (?:don'?t|do not|use|never|we)\b)|wrong \w+|no \w+(?: \w+)? (?:here|please|in (?:this|these|our|the code))|that (?:won't|can't|will not) work(?=[,:;] | because)|not like that|(?:that|this)(?:'s| is) (?:wrong|incorrect|not (?:how|what|right|the way|ok|allowed)))`,
    String.raw`§(?:don't|dont|do not|let's not|avoid|stick (?:with|to)|only use|use only|stop(?= \w+ing\b)|quit(?= \w+ing\b)|no more)|(?:you|we) (?:should (?:use|have used|be using)|must|shouldn't|should not|mustn't|must not|can't|cannot|are not allowed)`,
    "instead|rather than|^\\w+, not|^[^,]+ (?:must|should never)|(?:use|be|is|are|go(?:es)?|belongs?) [^,]+, not|i (?:told|asked) you|i (?:already )?said|i (?:don't|do not) want|you (?:forgot|keep|broke)|§(?:revert|undo|roll (?:it|that) back)",
    'nicht .+ sondern|(?:an)?statt|(?:verwende|benutze|nutze|nimm|mach|schreib)\\p{L}* .*(?:nicht|kein\\p{L}*)|bitte (?:nicht|kein\\p{L}*)|rückgängig',
    "§(?:n'|ne )(?!march|fonction)\\p{L}+ (?:pas|plus)|§pas d(?:e|'\\p{L}+)|au lieu d(?:e|u|'\\p{L}+)|plutôt qu(?:e|'\\p{L}+)|évitez?|il ne faut pas",
    '§no (?:uses|utilices|hagas|pongas|toques|\\p{L}+[ae]s (?:el|la|los|las|una?|es[ot]o?))|en (?:vez|lugar) de|evita|deja de',
    '§não (?:use|usa|utilize|faça|coloque|mexa|\\p{L}+[ea] (?:o|a|os|as|isso))|em vez d[eoa]|ao invés d[eoa]|evite',
    '§non \\p{L}+(?:are|ere|ire)|invece d\\p{L}+',
    'gebruik (?:geen|niet)|in plaats van',
    'nie (?:używaj|rób|dodawaj|zmieniaj)|zamiast|yerine|kullanma',
    '§не (?:надо|нужно|\\p{L}+(?:ай|уй|яй|ши|ди)(?:те)?)|вместо|нельзя',
  ],
  '^不[对是行]?[，,。！]|不要|别用|别再|不能用|而不是|不应该|^(?:いや|違う|違います|ダメ|だめ)|ないで|ではなく|じゃなく|^아니|지 ?마|지 말|대신|말고',
);

/** Says how things must be, or why. It counts only when the agent then redoes its work. */
export const NORM = cue(
  [
    "must|should|ha(?:s|ve) to|needs? to|supposed to|belongs?|only|never|always|every\\w*|any\\w*|because|since|otherwise|or else|so that|not|no|\\w+n't|our|we",
    'muss|müssen|soll\\p{L}*|darf|dürfen|gehört|weil|sonst|nicht|kein\\p{L}*|nur',
    'doit|doivent|faut|parce qu\\p{L}*|car|sinon|pas|debe\\p{L}*|tienen? que|porque|sino|solo',
    'deve\\p{L}*|devono|precisa|senão|não|perché|altrimenti|moet\\p{L}*|omdat|anders|niet|geen',
    'musi\\p{L}*|powin\\p{L}+|bo|çünkü|gerek\\p{L}*|долж\\p{L}+|нужно|надо|потому|иначе|только|не',
  ],
  '必须|应该|因为|否则|只能|要用|べき|必要|から|ので|해야|때문',
);

export const REASON = cue(
  ['because|otherwise|weil|sonst|parce qu\\p{L}*|porque|perché|omdat|потому что'],
  '因为|否则',
);

/** Holds only for the moment, or is small talk. */
export const PASSING = cue(
  [
    'for (?:now|today|the moment)|yet|right now|this (?:time|once)|just this|temporarily|§try|so i can|let me|i.ll|i will|never ?mind|i meant|(?:that|this|the other) one',
    "(?:don't|do not) (?:worry|bother|forget|stop|wait|ask|explain)|(?:i|we) (?:don't|do not|can't|cannot) (?:know|understand|see|get|think|care|mind|remember|find|tell|reproduce)",
    "no (?:problem|worries|need|thanks|further|rush|idea)|that's (?:all|fine|it|ok\\w*|enough)|(?:it's|looks) (?:fine|good|ok\\w*)",
    "erstmal|vorerst|noch nicht|diesmal|keine sorge|pour l'instant|pour le moment|pas encore|t'inquiète|pas de (?:souci|problème)",
    'por ahora|de momento|te preocupes|hace falta|por enquanto|se preocupe|per ora|preoccupare|voorlopig|na razie|şimdilik|пока',
  ],
  '暂时|先不|这次|没关系|とりあえず|今回は|今は|일단|이번',
);

/** Tells of a fault, where "always" and "not" describe and do not prescribe. */
export const FAULT = cue(
  [
    "still|(?:doesn't|does not|didn't|isn't|not|won't) (?:work|compil|build|load|pass|run|show)\\w*|same (?:error|problem|traceback)|i (?:get|got|see)|i'm (?:getting|seeing)",
    'schlägt|schlagen|stürzt|funktioniert|immer noch|fehlermeldung|leer',
    'marche|fonctionne|échoue\\p{L}*|plante|renvoie|falla\\p{L}*|funciona|devuelve|sigue|falha\\p{L}*|retorna|fallisce|funziona|restituisce',
    'werkt|faalt|падает|работает|возвращает',
  ],
  '还是|报错|失败|まだ|失敗|動かない|여전히|실패',
);

/** Asks for something new, so that its "instead" or "must" describes the task. */
export const NEW_TASK = cue([
  '^(?:(?:now|please|also|next|then|ok),? )*(?:add|write|create|implement|build|fix|show|generate)',
]);

/** Goes on to another request. */
export const NEXT_TASK = cue(
  [
    '^(?:now|then|next|also|and (?:now|then|also)|after that|afterwards|once|finally|meanwhile|anyway|can you|could you|thanks|thank you)',
    '^(?:jetzt|dann|danach|außerdem|danke|maintenant|ensuite|puis|merci|ahora|luego|después|gracias|agora|depois|ora|poi|nu|daarna|теперь|потом|затем)',
  ],
  '^(?:然后|接下来|现在|另外|次に|それから|그리고|이제 )',
);

/** These words ask to go back, and say nothing of why. */
export const GOING_BACK =
  /\b(?:revert\w*|undo|roll\w*|nope|nah|hmm+|whoa|ugh|actually|previous|earlier|original|version|restore|meant|exactly|rückgängig)\b/gi;
