/* Checks bad arguments, and then replays the scenario on standard input. */
#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "playfit.h"

static void check_bad_arguments(Playfit *playfit) {
  assert(playfit_call(NULL, "{}") == PLAYFIT_STATUS_NULL);
  assert(!playfit_text(NULL, "") && playfit_number(NULL, "", 7) == 7);
  playfit_free(NULL);

  assert(playfit_call(playfit, NULL) == PLAYFIT_STATUS_NULL);
  assert(strstr(playfit_text(playfit, "/error"), "NULL"));
  assert(playfit_call(playfit, "{\"op\":\"\xff\"}") == PLAYFIT_STATUS_REFUSED);
  const char *message = playfit_text(playfit, "/error");
  assert(!playfit_text(playfit, NULL) && !playfit_text(playfit, "/\xff"));
  assert(!playfit_text(playfit, "/ok") && playfit_text(playfit, ""));
  assert(playfit_number(playfit, "/error", 7) == 7);
  assert(strstr(message, "UTF-8"));
  assert(playfit_call(playfit, message) == PLAYFIT_STATUS_REFUSED);
}

int main(void) {
  Playfit *playfit = playfit_new();
  check_bad_arguments(playfit);

  char *line = NULL;
  size_t capacity = 0;
  int replies = 0;
  for (; getline(&line, &capacity, stdin) > 0; replies++) {
    assert(playfit_call(playfit, line) == PLAYFIT_STATUS_OK);
    assert(getline(&line, &capacity, stdin) > 0);
    line[strcspn(line, "\n")] = '\0';
    assert(strcmp(playfit_text(playfit, ""), line) == 0);
  }
  assert(replies > 0);
  assert(!playfit_text(playfit, "/shortfall") == !!strstr(line, "\"shortfall\":null"));
  assert(playfit_number(playfit, "/p", -1) == atof(strstr(line, "\"p\":") + 4));
  printf("C: %d replies are the same as in Rust\n", replies);
  free(line);
  playfit_free(playfit);
}
