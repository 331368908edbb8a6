#include "example.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

example_option example_integer(const char *name, int64_t *value, int64_t least, int64_t most, const char *help) {
  return (example_option){.name = name, .help = help, .integer = value, .least = least, .most = most};
}

example_option example_real(const char *name, double *value, double low, double high, const char *help) {
  return (example_option){.name = name, .help = help, .real = value, .low = low, .high = high};
}

example_option example_path(const char *name, const char **value, const char *help) {
  return (example_option){.name = name, .help = help, .text = value};
}

example_option example_flag(const char *name, bool *value, const char *help) {
  return (example_option){.name = name, .help = help, .flag = value};
}

static void print_range(FILE *to, const example_option *option) {
  if (option->integer) fprintf(to, "%" PRId64 " to %" PRId64, option->least, option->most);
  if (option->real) fprintf(to, "%g to %g", option->low, option->high);
}

static void print_help(const char *program, const char *about, const example_option *options, size_t count) {
  printf("usage: %s [OPTION]...\n%s\n\n", program, about);
  for (const example_option *option = options; option < options + count; option++) {
    const int width = printf("  --%s %s", option->name, option->integer ? "N" : option->real ? "X" : "");
    printf("%-*s %s", width < 22 ? 22 - width : 0, option->text ? "FILE" : "", option->help);
    if (option->integer || option->real) {
      printf(" (");
      print_range(stdout, option);
      if (option->integer) printf("; default %" PRId64 ")", *option->integer);
      if (option->real) printf("; default %g)", *option->real);
    }
    if (option->text && *option->text) printf(" (default %s)", *option->text);
    printf("\n");
  }
}

static bool store(const example_option *option, const char *text) {
  if (option->flag) return !text && (*option->flag = true);
  if (!text || !*text) return false;
  char *end;
  errno = 0;
  if (option->integer) {
    const int64_t value = strtoll(text, &end, 10);
    if (errno || *end || value < option->least || value > option->most) return false;
    *option->integer = value;
  } else if (option->real) {
    const double value = strtod(text, &end);
    if (errno || *end || !(value >= option->low && value <= option->high)) return false;
    *option->real = value;
  } else {
    *option->text = text;
  }
  return true;
}

static void print_refusal(const char *program, const example_option *option, const char *text) {
  const char *wanted = option->integer ? "a whole number from " : option->real ? "a number from " : "a file name";
  fprintf(stderr, "%s: --%s takes %s", program, option->name, option->flag ? "no value" : wanted);
  print_range(stderr, option);
  if (text) fprintf(stderr, ", not '%s'", text);
  fprintf(stderr, "\n");
}

static const example_option *find(const char *argument, const example_option *options, size_t count) {
  if (strncmp(argument, "--", 2) != 0) return NULL;
  const size_t length = strcspn(argument + 2, "=");
  for (size_t i = 0; i < count; i++)
    if (strlen(options[i].name) == length && memcmp(options[i].name, argument + 2, length) == 0) return &options[i];
  return NULL;
}

int example_parse(int argc, char **argv, const char *about, const example_option *options, size_t count, bool speak) {
  const char *slash = strrchr(argv[0], '/'), *program = slash ? slash + 1 : argv[0];
  /* First, while the variables still hold the defaults. */
  for (int i = 1; i < argc; i++) {
    if (strcmp(argv[i], "--help") != 0) continue;
    if (speak) print_help(program, about, options, count);
    return 0;
  }
  for (int i = 1; i < argc; i++) {
    const example_option *option = find(argv[i], options, count);
    if (!option) {
      if (speak) fprintf(stderr, "%s: unknown argument '%s'; try --help\n", program, argv[i]);
      return EXAMPLE_USAGE;
    }
    const char *equals = strchr(argv[i], '='), *text = equals ? equals + 1 : NULL;
    if (!text && !option->flag && i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0) text = argv[++i];
    if (!store(option, text)) {
      if (speak) print_refusal(program, option, text);
      return EXAMPLE_USAGE;
    }
  }
  return EXAMPLE_RUN;
}
