// The addon that ../addon-parser.ts loads. Only N-API is used, so one build serves every version
// of Node and Electron.

#define NAPI_VERSION 8
#include <node_api.h>

#include "library.h"

#include "flatten.h"
#include "shortcuts.h"
#include "watchdog.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

// Every grammar package marks its language with this tag.
static const napi_type_tag LANGUAGE_TAG = {0x8AF2E5212AD58ABF, 0xD5006CAD83ABBA16};
static const napi_type_tag HANDLE_TAG = {0x3C1F6B0E9A7D4E52, 0xB84A27D1C05F936E};

static napi_value fail(napi_env env, const char *message) {
  bool already_thrown = false;
  napi_is_exception_pending(env, &already_thrown);
  if (!already_thrown) napi_throw_error(env, NULL, message);
  return NULL;
}

// NULL unless `value` is an external with that tag.
static void *unwrap(napi_env env, napi_value value, const napi_type_tag *tag) {
  napi_valuetype type = napi_undefined;
  bool tagged = false;
  void *pointer = NULL;
  napi_typeof(env, value, &type);
  if (type == napi_external) napi_check_object_type_tag(env, value, tag, &tagged);
  if (tagged) napi_get_value_external(env, value, &pointer);
  return pointer;
}

static napi_value list_of(napi_env env, const char *const *names, uint32_t count) {
  napi_value list, name;
  napi_create_array_with_length(env, count, &list);
  for (uint32_t index = 0; index < count; index++) {
    napi_create_string_utf8(env, names[index] ? names[index] : "", NAPI_AUTO_LENGTH, &name);
    napi_set_element(env, list, index, name);
  }
  return list;
}

static void release_language(napi_env env, void *language, void *hint) { free(language); }

static napi_value open_language(napi_env env, napi_callback_info call) {
  size_t count = 1;
  napi_value argument, handle, result;
  napi_get_cb_info(env, call, &count, &argument, NULL, NULL);
  TSLanguage *language = unwrap(env, argument, &LANGUAGE_TAG);
  if (!language) return fail(env, "This is not a tree-sitter language.");
  if (language->abi_version < TREE_SITTER_MIN_COMPATIBLE_LANGUAGE_VERSION ||
      language->abi_version > TREE_SITTER_LANGUAGE_VERSION) {
    return fail(env, "The grammar was made for another version of tree-sitter.");
  }

  TSLanguage *dense = with_dense_table(language);
  if (!dense) return fail(env, "There is no memory for the grammar.");
  napi_create_external(env, dense, release_language, NULL, &handle);
  napi_type_tag_object(env, handle, &HANDLE_TAG);
  uint32_t type_count = ts_language_symbol_count(language);
  uint32_t field_count = language->field_count ? language->field_count + 1 : 0;
  napi_create_object(env, &result);
  napi_set_named_property(env, result, "handle", handle);
  napi_set_named_property(env, result, "types", list_of(env, language->symbol_names, type_count));
  napi_set_named_property(env, result, "fields", list_of(env, language->field_names, field_count));
  return result;
}

static TSTree *parse_units(const TSLanguage *language, const char16_t *units, size_t length) {
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  parser->lexer.data.advance = advance_quickly;
  TSTree *tree = ts_parser_parse_string_encoding(parser, NULL, (const char *)units,
                                                 length * BYTES_PER_UNIT, TSInputEncodingUTF16LE);
  ts_parser_delete(parser);
  return tree;
}

// V8 allocates the array, since Electron refuses buffers that lie outside its heap.
static napi_value words_of(napi_env env, const TSTree *tree) {
  napi_value buffer, words;
  void *nodes;
  if (napi_create_arraybuffer(env, node_count(tree) * sizeof(FlatNode), &nodes, &buffer)) {
    return fail(env, "There is no memory for the tree.");
  }
  size_t length = flatten(tree, nodes) * (sizeof(FlatNode) / sizeof(int32_t));
  napi_create_typedarray(env, napi_int32_array, length, buffer, 0, &words);
  return words;
}

static napi_value parse(napi_env env, napi_callback_info call) {
  size_t count = 2, length;
  napi_value arguments[2];
  napi_get_cb_info(env, call, &count, arguments, NULL, NULL);
  const TSLanguage *language = unwrap(env, arguments[0], &HANDLE_TAG);
  if (!language || napi_get_value_string_utf16(env, arguments[1], NULL, 0, &length)) {
    return fail(env, "parse takes a handle and a string.");
  }

  char16_t *units = arena_malloc((length + 1) * BYTES_PER_UNIT);
  napi_get_value_string_utf16(env, arguments[1], units, length + 1, &length);
  TSTree *tree = parse_units(language, units, length);
  napi_value words = tree ? words_of(env, tree) : fail(env, "The parser gave no tree.");
  arena_clear();
  return words;
}

static napi_value end_with_parent(napi_env env, napi_callback_info call) {
  napi_value started;
  napi_get_boolean(env, start_watchdog(), &started);
  return started;
}

// glibc keeps what is freed in the middle of its heaps. Other allocators hand that back themselves.
static napi_value trim_heaps(napi_env env, napi_callback_info call) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  return NULL;
}

NAPI_MODULE_INIT() {
  napi_property_descriptor functions[] = {
      {.utf8name = "open", .method = open_language},
      {.utf8name = "parse", .method = parse},
      {.utf8name = "endWithParent", .method = end_with_parent},
      {.utf8name = "trimHeaps", .method = trim_heaps},
  };
  napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions);
  return exports;
}
