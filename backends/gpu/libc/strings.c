/* The functions of <string.h> that need no state, locale or allocation. The link supplies memcpy, memmove and memset.
 */
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include <stdint.h>
#include <string.h>

/* C's searches take a pointer to const and return one without it. */
static void *found(const void *place) { return (void *)place; }

int memcmp(const void *a, const void *b, size_t count) {
  const unsigned char *const left = a, *const right = b;
  for (size_t i = 0; i < count; i++)
    if (left[i] != right[i]) return left[i] - right[i];
  return 0;
}

void *memchr(const void *bytes, int wanted, size_t count) {
  const unsigned char *const byte = bytes;
  for (size_t i = 0; i < count; i++)
    if (byte[i] == (unsigned char)wanted) return found(byte + i);
  return NULL;
}

size_t strnlen(const char *text, size_t most) {
  size_t length = 0;
  while (length < most && text[length]) length++;
  return length;
}

size_t strlen(const char *text) { return strnlen(text, SIZE_MAX); }

int strncmp(const char *a, const char *b, size_t most) {
  for (size_t i = 0; i < most; i++)
    if (a[i] != b[i] || !a[i]) return (unsigned char)a[i] - (unsigned char)b[i];
  return 0;
}

int strcmp(const char *a, const char *b) { return strncmp(a, b, SIZE_MAX); }

char *strchr(const char *text, int wanted) { return memchr(text, wanted, strlen(text) + 1); }

char *strrchr(const char *text, int wanted) {
  for (size_t i = strlen(text) + 1; i > 0; i--)
    if (text[i - 1] == (char)wanted) return found(text + i - 1);
  return NULL;
}

char *strstr(const char *text, const char *part) {
  const size_t length = strlen(part);
  for (; strncmp(text, part, length) != 0; text++)
    if (!*text) return NULL;
  return found(text);
}

size_t strspn(const char *text, const char *accepted) {
  size_t length = 0;
  while (text[length] && strchr(accepted, text[length])) length++;
  return length;
}

size_t strcspn(const char *text, const char *rejected) {
  size_t length = 0;
  while (!strchr(rejected, text[length])) length++;
  return length;
}

char *strpbrk(const char *text, const char *wanted) {
  text += strcspn(text, wanted);
  return *text ? found(text) : NULL;
}

char *strncpy(char *restrict to, const char *restrict from, size_t count) {
  const size_t length = strnlen(from, count);
  for (size_t i = 0; i < count; i++) to[i] = (char)(i < length ? from[i] : 0);
  return to;
}

char *strcpy(char *restrict to, const char *restrict from) { return strncpy(to, from, strlen(from) + 1); }

char *strncat(char *restrict to, const char *restrict from, size_t most) {
  const size_t length = strnlen(from, most);
  strncpy(to + strlen(to), from, length)[length] = 0;
  return to;
}

char *strcat(char *restrict to, const char *restrict from) { return strncat(to, from, SIZE_MAX); }
