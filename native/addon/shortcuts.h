// Quicker ways through tree-sitter's two hottest paths. Neither changes a tree.

enum { MAX_DENSE_TABLE_BYTES = 8 << 20 };

// A grammar stores most parse states as lists, which are searched at every token. This returns a
// copy, for `free` to release, in which each state is a row of a table. NULL means no memory.
static TSLanguage *with_dense_table(const TSLanguage *language) {
  size_t row_length = language->symbol_count;
  size_t table_bytes = language->state_count * row_length * sizeof(uint16_t);
  if (table_bytes > MAX_DENSE_TABLE_BYTES) table_bytes = 0;
  TSLanguage *copy = calloc(1, sizeof(TSLanguage) + table_bytes);
  if (!copy) return NULL;

  // Each version of the format added to the end of the structure.
  size_t known_bytes = language->abi_version >= 15   ? sizeof(TSLanguage)
                       : language->abi_version == 14 ? offsetof(TSLanguage, name)
                                                     : offsetof(TSLanguage, primary_state_ids);
  memcpy(copy, language, known_bytes);
  if (table_bytes == 0) return copy;

  uint16_t *table = (uint16_t *)(copy + 1);
  uint32_t first_listed = language->large_state_count;
  memcpy(table, language->parse_table, first_listed * row_length * sizeof(uint16_t));
  for (uint32_t state = first_listed; state < language->state_count; state++) {
    uint16_t *row = table + state * row_length;
    uint32_t position = language->small_parse_table_map[state - first_listed];
    const uint16_t *list = language->small_parse_table + position;
    for (uint16_t groups = *list++; groups > 0; groups--) {
      uint16_t value = *list++;
      for (uint16_t symbols = *list++; symbols > 0; symbols--) row[*list++] = value;
    }
  }
  copy->parse_table = table;
  copy->large_state_count = language->state_count;
  return copy;
}

// The lexer's step to the next character, for the usual case: within a line, onto a character of
// one UTF-16 unit. It relies on the text being a single range.
static void advance_quickly(TSLexer *data, bool skip) {
  Lexer *lexer = (Lexer *)data;
  uint32_t here = lexer->current_position.bytes;
  uint32_t next = here + sizeof(uint16_t) - lexer->chunk_start;
  bool usual = lexer->lookahead_size == sizeof(uint16_t) && data->lookahead != '\n' && here > 0 &&
               next < lexer->chunk_size;
  uint16_t unit = usual ? *(const uint16_t *)(lexer->chunk + next) : 0;
  if (!usual || U16_IS_LEAD(unit)) {
    ts_lexer__advance(data, skip);
    return;
  }
  ts_lexer__increment_column_data(lexer);
  lexer->current_position.extent.column += sizeof(uint16_t);
  lexer->current_position.bytes += sizeof(uint16_t);
  if (skip) lexer->token_start_position = lexer->current_position;
  data->lookahead = unit;
}
