/* printf and its kin, which leave the formatting to the host. They cannot know the length, and give 0. */
#include <teff/gpu/log.h>
#include <teff/gpu/services.h>

#include <stdarg.h>

typedef struct stream FILE;

// NOLINTBEGIN(performance-no-int-to-ptr)
FILE *const stdout = (FILE *)TEFF_IMPL_STDOUT;
FILE *const stderr = (FILE *)TEFF_IMPL_STDERR;
// NOLINTEND(performance-no-int-to-ptr)

static bool is_among(char c, const char *set) {
  TEFF_IMPL_NO_UNROLL
  while (*set && *set != c) set++;
  return *set;
}

static int32_t read_number(const char **format, va_list *arguments) {
  if (**format == '*') return ++*format, va_arg(*arguments, int);
  int32_t number = 0;
  for (; **format >= '0' && **format <= '9'; ++*format) number = number * 10 + (**format - '0');
  return number;
}

/* Reads the conversion that follows a %, and gives the text of a %s. */
static const char *read_conversion(const char **format, va_list *arguments, teff_impl_phrase *phrase) {
  char *to = phrase->conversion + 1;
  for (; is_among(**format, "-+ #0'"); ++*format)
    if (to < phrase->conversion + 8) *to++ = **format;
  phrase->width = read_number(format, arguments);
  if (**format == '.') phrase->precision = (++*format, read_number(format, arguments));
  *to++ = '*', *to++ = '.', *to++ = '*';
  bool wide = false;
  for (; is_among(**format, "hljztqL"); ++*format) {
    wide = wide || **format != 'h';
    if (!wide && to < phrase->conversion + 13) *to++ = 'h';
  }
  const char letter = **format;
  *format += letter != 0;
  const char *text = "";
  if (is_among(letter, "aAeEfFgG")) {
    const double real = va_arg(*arguments, double);
    __builtin_memcpy(&phrase->bits, &real, sizeof real);
    phrase->kind = TEFF_IMPL_PHRASE_REAL;
  } else if (letter == 'p' || (wide && is_among(letter, "diouxXb"))) {
    phrase->bits = va_arg(*arguments, uint64_t);
    phrase->kind = TEFF_IMPL_PHRASE_LONG;
    if (letter != 'p') *to++ = 'l', *to++ = 'l';
  } else if (is_among(letter, "cdiouxXb")) {
    phrase->bits = va_arg(*arguments, unsigned);
    phrase->kind = TEFF_IMPL_PHRASE_INT;
  } else if (letter == 's') {
    text = va_arg(*arguments, const char *);
    if (!text) text = "(null)";
  } else {
    text = letter == '%' ? "%" : "?";
  }
  *to++ = (char)(phrase->kind == TEFF_IMPL_PHRASE_TEXT ? 's' : letter);
  *to = 0;
  return text;
}

/* Gives the bytes that a call's phrases take, and writes them unless `to` is NULL. */
static uint64_t lay_out(char *to, FILE *stream, const char *format, va_list *arguments) {
  uint64_t bytes = 0;
  while (*format) {
    teff_impl_phrase phrase = {(uintptr_t)stream, 0, 0, TEFF_IMPL_PHRASE_TEXT, 0, -1, "%*.*s"};
    const char *text = format;
    uint32_t length = 0;
    if (*format == '%') {
      format++;
      text = read_conversion(&format, arguments, &phrase);
      while (length != (uint32_t)phrase.precision && text[length]) length++;
    } else {
      for (; *format && *format != '%'; format++) length++;
    }
    phrase.bytes = (uint32_t)sizeof phrase + (length + 8) / 8 * 8;
    if (to) {
      *(teff_impl_phrase *)(to + bytes) = phrase;
      TEFF_IMPL_NO_UNROLL
      for (uint32_t n = 0; n < length; n++) to[bytes + sizeof phrase + n] = text[n];
    }
    bytes += phrase.bytes;
  }
  return bytes;
}

/* The first round measures, so that one call's phrases stay together. */
__attribute__((noinline, cold)) int vfprintf(FILE *stream, const char *format, va_list arguments) {
  char *to = NULL;
  TEFF_IMPL_NO_UNROLL
  for (;;) {
    va_list copy;
    va_copy(copy, arguments);
    const uint64_t bytes = lay_out(to, stream, format, &copy);
    va_end(copy);
    if (to || !bytes || !(to = teff_impl_service_log(bytes))) return 0;
  }
}

#define PRINT_TO(stream)               \
  va_list arguments;                   \
  va_start(arguments, format);         \
  vfprintf(stream, format, arguments); \
  va_end(arguments);                   \
  return 0

int fprintf(FILE *stream, const char *format, ...) { PRINT_TO(stream); }
int printf(const char *format, ...) { PRINT_TO(stdout); }
int vprintf(const char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }
int puts(const char *text) { return printf("%s\n", text); }
int fputs(const char *text, FILE *stream) { return fprintf(stream, "%s", text); }
int fputc(int c, FILE *stream) { return fprintf(stream, "%c", c), c; }
int putc(int c, FILE *stream) { return fputc(c, stream); }
int putchar(int c) { return fputc(c, stdout); }
int fflush(FILE *stream) { return (void)stream, 0; }
