/**
 * The four model APIs, as far as a script needs them. `events` gives the server-sent events of one
 * answer, which is either `{ say }` or a tool call `{ name, input }`.
 */
export const MODEL_APIS = [
  { path: /\/v1\/messages(\?|$)/, turns: 'messages', events: anthropic },
  { path: /\/v1\/responses$/, turns: 'input', events: responses },
  { path: /:streamGenerateContent/, turns: 'contents', events: gemini },
  { path: /:generateContent/, turns: 'contents', events: gemini, isWhole: true },
  { path: /\/chat\/completions$/, turns: 'messages', events: chatCompletions },
];

function anthropic({ say, name, input }, id: string) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
  const [content_block, delta] = name
    ? [
        { type: 'tool_use', id, name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: say },
      ];
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function responses({ say, name, namespace, input }, id: string) {
  const call =
    typeof input === 'string'
      ? { type: 'custom_tool_call', input }
      : { type: 'function_call', namespace, arguments: JSON.stringify(input) };
  const item = name
    ? { ...call, call_id: id, name }
    : { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: say }] };
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage } },
  ];
}

function gemini({ say, name, input, tokens = 1 }) {
  const parts = [name ? { functionCall: { name, args: input } } : { text: say }];
  const usageMetadata = { promptTokenCount: tokens, totalTokenCount: tokens };
  return [
    { candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata },
  ];
}

function chatCompletions({ say, name, input }, id: string) {
  const call = {
    id,
    index: 0,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  };
  const chunk = (choice) => ({
    id,
    object: 'chat.completion.chunk',
    model: 'scripted',
    choices: [{ index: 0, ...choice }],
  });
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  return [
    chunk({ delta: { role: 'assistant', ...(name ? { tool_calls: [call] } : { content: say }) } }),
    { ...chunk({ delta: {}, finish_reason: name ? 'tool_calls' : 'stop' }), usage },
    '[DONE]',
  ];
}
