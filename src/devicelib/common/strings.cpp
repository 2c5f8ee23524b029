// <string.h> and <ctype.h> in the "C" locale, and the simple kinds of output.
// The C library's headers would declare overloads that clash with these.

using Size = __SIZE_TYPE__;
using Byte = unsigned char;

extern "C" {

int printf(const char *format, ...);

int puts(const char *text) { return printf("%s\n", text); }

int putchar(int character) {
  printf("%c", character);
  return static_cast<Byte>(character);
}

int memcmp(const void *left, const void *right, Size size) {
  for (Size i = 0; i < size; ++i)
    if (const int order = static_cast<const Byte *>(left)[i] - static_cast<const Byte *>(right)[i])
      return order;
  return 0;
}

void *memchr(const void *memory, int value, Size size) {
  auto *bytes = static_cast<Byte *>(const_cast<void *>(memory));
  for (Size i = 0; i < size; ++i)
    if (bytes[i] == static_cast<Byte>(value))
      return bytes + i;
  return nullptr;
}

Size strnlen(const char *text, Size limit) {
  Size length = 0;
  while (length < limit && text[length] != '\0')
    ++length;
  return length;
}

Size strlen(const char *text) { return strnlen(text, __SIZE_MAX__); }

int strncmp(const char *left, const char *right, Size limit) {
  for (Size i = 0; i < limit; ++i)
    if (left[i] != right[i] || left[i] == '\0')
      return static_cast<Byte>(left[i]) - static_cast<Byte>(right[i]);
  return 0;
}

int strcmp(const char *left, const char *right) { return strncmp(left, right, __SIZE_MAX__); }

char *strchr(const char *text, int character) {
  return static_cast<char *>(memchr(text, character, strlen(text) + 1));
}

char *strcpy(char *to, const char *from) {
  return static_cast<char *>(__builtin_memcpy(to, from, strlen(from) + 1));
}

char *strncpy(char *to, const char *from, Size size) {
  const Size length = strnlen(from, size);
  __builtin_memset(to + length, 0, size - length);
  return static_cast<char *>(__builtin_memcpy(to, from, length));
}

char *strcat(char *to, const char *from) {
  __builtin_memcpy(to + strlen(to), from, strlen(from) + 1);
  return to;
}

int isdigit(int c) { return c >= '0' && c <= '9'; }
int islower(int c) { return c >= 'a' && c <= 'z'; }
int isupper(int c) { return c >= 'A' && c <= 'Z'; }
int isalpha(int c) { return islower(c) || isupper(c); }
int isalnum(int c) { return isalpha(c) || isdigit(c); }
int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
int tolower(int c) { return isupper(c) ? c - 'A' + 'a' : c; }
int toupper(int c) { return islower(c) ? c - 'a' + 'A' : c; }
}
