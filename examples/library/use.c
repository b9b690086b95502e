#include "libtext.h"

#include <stdio.h>

static void print(int32_t length) { printf(" %d", length); }

int main(void) {
  uint8_t text[] = "to be or not to be";
  Summary summary = text_summarise(text);
  printf("%d words, %d distinct, %.2f letters each:", summary.Words, summary.DistinctWords, summary.MeanLength);
  text_each_length(text, print);
  puts("");
  return 0;
}
