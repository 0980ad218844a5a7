// Reads and writes JSON for codecs.h. It trusts its input to be what Botyard sends.

#pragma once

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "botyard.h"

static inline _Noreturn void fail(const char *why) {
  fprintf(stderr, "%s\n", why);
  exit(1);
}

static inline void *checked(void *memory) {
  if (!memory) fail("out of memory");
  return memory;
}

// Reading. Texts are decoded where they lie, so they last as long as their line.

static char *cursor;

static inline char peek(void) {
  while (*cursor == ' ' || *cursor == '\t' || *cursor == '\r' || *cursor == '\n') cursor++;
  if (!*cursor) fail("a message ended early");
  return *cursor;
}

static inline void expect(bool is_so) {
  if (!is_so) fail("a message does not fit botyard/types.h, which may be for another game or version");
}

/// Steps over an opening bracket or a comma, and is false after the closing bracket.
static inline bool next(char open, char close) {
  char mark = peek();
  expect(mark == open || mark == ',' || mark == close);
  cursor++;
  if (mark == open && peek() == close) mark = *cursor++;
  return mark != close;
}

static inline const char *read_text(void) {
  expect(peek() == '"');
  char *text = ++cursor, *end = text;
  for (; *cursor != '"'; cursor++) {
    expect(*cursor);
    if (*cursor != '\\') {
      *end++ = *cursor;
    } else if (*++cursor == 'u') { // Botyard writes only control characters in this way.
      expect(strnlen(cursor, 5) == 5);
      *end++ = (char)strtol((char[]){cursor[3], cursor[4], 0}, NULL, 16);
      cursor += 4;
    } else {
      const char *letters = "bfnrt", *letter = strchr(letters, *cursor);
      expect(*cursor);
      *end++ = letter ? "\b\f\n\r\t"[letter - letters] : *cursor;
    }
  }
  cursor++;
  *end = 0;
  return text;
}

static inline const char *next_key(void) {
  if (!next('{', '}')) return NULL;
  const char *key = read_text();
  expect(peek() == ':');
  cursor++;
  return key;
}

static inline bool next_item(void) { return next('[', ']'); }

static inline bool next_item_of(size_t index, size_t length) {
  bool has_more = next_item();
  expect(has_more == (index < length));
  return has_more;
}

static inline void skip_value(void) {
  switch (peek()) {
  case '"': read_text(); break;
  case '[': while (next_item()) skip_value(); break;
  case '{': while (next_key()) skip_value(); break;
  default: cursor += strcspn(cursor, ",]}");
  }
}

static inline bool read_null(void) {
  bool is_null = peek() == 'n';
  if (is_null) skip_value();
  return is_null;
}

static inline bool read_bool(void) {
  bool value = peek() == 't';
  skip_value();
  return value;
}

static inline unsigned long long read_digits(unsigned long long value) {
  while (*cursor >= '0' && *cursor <= '9') value = 10 * value + (unsigned)(*cursor++ - '0');
  return value;
}

static inline long long read_integer(void) {
  bool is_negative = peek() == '-';
  cursor += is_negative;
  return (long long)(is_negative ? -read_digits(0) : read_digits(0));
}

/// `strtod` costs a metered bot dearly. With up to 15 digits one division gives the same result.
static inline double read_number(void) {
  bool is_negative = peek() == '-';
  char *first = cursor, *fraction;
  cursor += is_negative;
  unsigned long long digits = read_digits(0);
  cursor += *cursor == '.';
  fraction = cursor;
  digits = read_digits(digits);
  if (cursor - first > 15 || *cursor == 'e' || *cursor == 'E') return strtod(first, &cursor);
  double scale = 1;
  for (; fraction < cursor; fraction++) scale *= 10;
  return (double)digits / (is_negative ? -scale : scale);
}

static inline int read_choice(const char *const *texts) {
  const char *text = read_text();
  int index = 0;
  while (texts[index] && strcmp(texts[index], text)) index++;
  expect(texts[index]);
  return index;
}

/// Makes room for one more item, by doubling.
static inline void *grown(void *items, size_t count, size_t size) {
  if (count == 0) return scratch(8, size);
  return count < 8 || count & (count - 1) ? items : memcpy(scratch(2 * count, size), items, count * size);
}

/// Adds an item to a list, and gives its index.
#define GROW(list) ((list).items = grown((list).items, (list).count, sizeof *(list).items), (list).count++)

// Writing.

static LIST(char) reply;

static inline void put_bytes(const char *bytes, size_t count) {
  static size_t room;
  if (reply.count + count > room) reply.items = checked(realloc(reply.items, room = 2 * (reply.count + count)));
  memcpy(reply.items + reply.count, bytes, count);
  reply.count += count;
}

static inline void put(const char *text) { put_bytes(text, strlen(text)); }

/// Begins a key or a value, after a comma if it needs one.
static inline void begin(const char *text) {
  if (reply.count && !strchr("{[:", reply.items[reply.count - 1])) put(",");
  put(text);
}

static inline void write_text(const char *text) {
  begin("\"");
  for (; text && *text; text++) {
    char escape[8];
    if (*text != '"' && *text != '\\' && (unsigned char)*text >= ' ') put_bytes(text, 1);
    else put_bytes(escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", *text));
  }
  put("\"");
}

static inline void write_key(const char *key) {
  write_text(key);
  put(":");
}

static inline void write_integer(long long value) {
  char text[24];
  snprintf(text, sizeof text, "%lld", value);
  begin(text);
}

/// JSON has no NaN, but Botyard knows the word and says what is wrong.
static inline void write_number(double value) {
  char text[32] = "NaN";
  if (fabs(value) < 1e15 && value == trunc(value)) snprintf(text, sizeof text, "%lld", (long long)value);
  else if (isfinite(value)) snprintf(text, sizeof text, "%.17g", value);
  begin(text);
}

static inline void write_choice(const char *const *texts, unsigned index) {
  while (*texts && index--) texts++;
  if (!*texts) fail("an enum holds none of its constants");
  write_text(*texts);
}
