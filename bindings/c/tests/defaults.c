/* Under default settings, nothing is lost at start-up, and nothing is misread. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "playfit.h"

#define JSON(...) #__VA_ARGS__

// clang-format off
static const char *const SET_UP[] = {
  JSON({"op":"items","items":[{"id":"a","level":1},{"id":"b","level":2}]}),
  JSON({"op":"knob","learner":"mia","min":1,"max":20,"start":4}),
  JSON({"op":"arena","settings":[{"name":"fog","min":0,"max":1},{"name":"foes","min":1,"max":9}]}),
  JSON({"op":"ladder","system":"elo"}),
  JSON({"op":"study","settings":[{"name":"fog","min":0,"max":1}]}),
  NULL};
static const char *const PLAY[] = {
  JSON({"op":"answer","learner":"mia","item":"a","correct":true,"at":0}),
  JSON({"op":"played","learner":"mia","value":15,"correct":true}),
  JSON({"op":"outcome","players":["mia"],"values":{"fog":1,"foes":9},"won":true}),
  JSON({"op":"ladder","advantage":100}),
  JSON({"op":"match","a":"ann","b":"bo","score":1,"at":0}),
  JSON({"op":"prefer","judge":"ann","a":{"fog":0},"b":{"fog":1},"preferred":"a"}),
  NULL};
static const char *const QUESTIONS[] = {
  JSON({"op":"bank"}),
  JSON({"op":"report","learner":"mia","at":0}),
  JSON({"op":"setting","learner":"mia"}),
  JSON({"op":"round","players":["mia"]}),
  JSON({"op":"chance","a":"ann","b":"bo","home":true,"at":0}),
  JSON({"op":"best"}),
  NULL};
/* Each request, and what its refusal names. */
static const char *const MISTAKES[][2] = {
  {JSON({"op":"items","items":[{"id":"c","level":"3"}]}), "`level`"},
  {JSON({"op":"items","items":[{"id":"c","difficulty":3}]}), "`difficulty`"},
  {JSON({"op":"answer","learner":"mia","item":"a","correct":true,"at":0,"turnId":1}), "`turnId`"},
  {JSON({"op":"knob","learner":"mia","min":1,"max":20,"start":4,"target":0.9}), "`target`"},
  {JSON({"op":"player","player":"ann","rating":1900}), "`replace`"},
  {NULL, NULL}};
static const char *const WALK = JSON({"op":"walk","columns":6,"rows":6,"entropy":0.8,"steps":50});
static const char *const SAVE = JSON({"op":"save","text":true});
// clang-format on

static const char *reply(Playfit *playfit, const char *request) {
  assert(playfit_call(playfit, request) == PLAYFIT_STATUS_OK);
  return playfit_text(playfit, "");
}

static void send_all(Playfit *playfit, const char *const *requests) {
  while (*requests)
    reply(playfit, *requests++);
}

/* A new service with the other's save. `more` is any further fields of the request. */
static Playfit *reopened(Playfit *saved, const char *more) {
  reply(saved, SAVE);
  const char *state = playfit_text(saved, "/state");
  char *request = malloc(strlen(state) + strlen(more) + 32);
  sprintf(request, "{\"op\":\"load\",\"state\":%s%s}", state, more);
  Playfit *playfit = playfit_new();
  reply(playfit, request);
  free(request);
  return playfit;
}

/* It frees both. */
static int draw_alike(Playfit *one, Playfit *other) {
  int are_alike = strcmp(reply(one, WALK), reply(other, WALK)) == 0;
  playfit_free(one);
  playfit_free(other);
  return are_alike;
}

int main(void) {
  Playfit *first = playfit_new();
  send_all(first, SET_UP);
  send_all(first, PLAY);

  Playfit *second = reopened(first, "");
  send_all(second, SET_UP);
  for (int at = 0; MISTAKES[at][0]; at++) {
    assert(playfit_call(second, MISTAKES[at][0]) == PLAYFIT_STATUS_REFUSED);
    assert(strstr(playfit_text(second, "/error"), MISTAKES[at][1]));
  }
  for (const char *const *question = QUESTIONS; *question; question++)
    assert(strcmp(reply(first, *question), reply(second, *question)) == 0);

  assert(!draw_alike(playfit_new(), playfit_new()));
  assert(!draw_alike(second, reopened(first, "")));
  assert(draw_alike(reopened(first, ",\"seed\":1"), reopened(first, ",\"seed\":1")));
  playfit_free(first);
  puts("C: setting up again loses nothing");
}
