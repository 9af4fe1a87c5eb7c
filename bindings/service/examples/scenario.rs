//! Prints a game of every kind as lines of JSON: a request, its reply, the next request, and so on.
//! Each package sends the same requests, and must get the same bits.

use anyhow::{Context, Result};
use playfit::SeededRng;
use playfit_service::Service;
use serde_json::{Value, json};

const START: f64 = 1_700_000_000.0;

struct Script {
    service: Service,
    luck: SeededRng,
}

fn main() -> Result<()> {
    let mut script = Script { service: Service::default(), luck: SeededRng::new(2) };
    script.send(json!({"op": "start", "seed": 7, "target": 0.75}))?;
    script.answer_items()?;
    script.choose_levels()?;
    script.play_action_games()?;
    script.run_without_rounds()?;
    script.play_matches()?;
    script.smash_bugs()?;
    script.judge_games()?;
    let state = script.send(json!({"op": "save", "text": true}))?["state"].take();
    script.send(json!({"op": "start"}))?;
    script.send(json!({"op": "load", "state": state}))?;
    script.send(json!({"op": "next", "learner": "Zoë 🎲", "at": START + 1e4}))?;
    Ok(())
}

impl Script {
    fn send(&mut self, request: Value) -> Result<Value> {
        let reply = self.service.call(request.to_string())?;
        println!("{request}\n{reply}");
        Ok(serde_json::from_str(&reply)?)
    }

    fn wins(&mut self) -> bool {
        self.luck.uniform() < 0.7
    }

    fn answer_items(&mut self) -> Result<()> {
        let item = |n: usize| json!({"id": format!("№ {n}"), "level": n / 4, "domain": (["sums", "words"][n % 2])});
        self.send(json!({"op": "items", "items": Vec::from_iter((0..60).map(item))}))?;
        let learner = "Zoë 🎲";
        self.send(json!({"op": "learner", "learner": learner}))?;
        for at in (0..100).map(|turn| START + 7.5 * f64::from(turn)) {
            let turn = self.send(json!({"op": "next", "learner": learner, "at": at}))?;
            let (correct, seconds) = (self.wins(), 2.0 + 5.0 * self.luck.uniform());
            self.send(json!({
                "op": "answer", "learner": learner, "item": turn["item"], "at": at,
                "correct": correct, "seconds": seconds, "share": true,
            }))?;
        }
        self.send(json!({"op": "simulate", "learners": 3}))?;
        Ok(())
    }

    fn choose_levels(&mut self) -> Result<()> {
        self.send(json!({"op": "learner", "learner": "kim"}))?;
        for at in (0..40).map(|turn| START + 60.0 * f64::from(turn)) {
            let mut level =
                |_| json!({"features": {"size": self.luck.index(20), "gap": self.luck.uniform()}});
            let candidates = Vec::from_iter((0..5).map(&mut level));
            let turn = self.send(json!({"op": "choose", "learner": "kim", "at": at, "candidates": candidates, "target_tries": 1.5}))?;
            let failures = if self.wins() { 0 } else { 1 + self.luck.index(3) };
            self.send(json!({
                "op": "answer", "learner": "kim", "turn_id": turn["turn_id"], "at": at,
                "correct": true, "failures": failures,
            }))?;
        }
        self.send(json!({"op": "features"}))?;
        Ok(())
    }

    fn play_action_games(&mut self) -> Result<()> {
        let knob =
            json!({"op": "knob", "learner": "bo", "min": 1, "max": 50, "start": 4, "scale": "log"});
        let mut setting = self.send(knob)?;
        self.send(json!({"op": "arena", "settings": [
            {"name": "speed", "min": 1, "max": 9}, {"name": "foes", "min": 1, "max": 12, "scale": "whole"},
        ]}))?;
        for _ in 0..30 {
            let (value, won) = (&setting["value"], self.wins());
            setting = self
                .send(json!({"op": "played", "learner": "bo", "value": value, "correct": won}))?;
            let values =
                self.send(json!({"op": "round", "players": ["bo", "cy"]}))?["values"].take();
            self.send(
                json!({"op": "outcome", "players": ["bo", "cy"], "values": values, "won": won}),
            )?;
        }
        Ok(())
    }

    fn run_without_rounds(&mut self) -> Result<()> {
        let knob = json!({"op": "knob", "learner": "di", "min": 1, "max": 50, "start": 4, "seconds_per_setback": 20});
        let mut setting = self.send(knob)?;
        for _ in 0..30 {
            let (value, setbacks) = (&setting["value"], u32::from(!self.wins()));
            setting = self.send(json!({"op": "played", "learner": "di", "value": value, "seconds": 5, "setbacks": setbacks}))?;
        }
        Ok(())
    }

    fn play_matches(&mut self) -> Result<()> {
        for system in ["elo", "glicko2", "glicko", "ladder"] {
            self.send(json!({"op": "ladder", "system": system, "restart": true}))?;
            for at in (0..10).map(|day| START + 86_400.0 * f64::from(day)) {
                let score = f64::from(self.wins());
                self.send(json!({"op": "match", "a": "bo", "b": "cy", "score": score, "at": at}))?;
            }
        }
        let at = START + 1e6;
        self.send(
            json!({"op": "teams", "teams": [["bo", "di"], ["cy"]], "ranks": [2, 1], "at": at}),
        )?;
        self.send(json!({"op": "leaderboard", "at": at}))?;
        Ok(())
    }

    fn smash_bugs(&mut self) -> Result<()> {
        let walk = json!({"op": "walk", "columns": 6, "rows": 6, "entropy": 0.6, "steps": 80});
        let path = self.send(walk)?["path"].take();
        self.send(json!({"op": "entropy", "tiles": 36, "visits": path}))?;
        self.send(json!({"op": "tiles", "columns": 4, "rows": 3}))?;
        let mut at = 0.0;
        for _ in 0..30 {
            let status = self.send(json!({"op": "tick", "at": at}))?;
            if self.wins() {
                self.send(json!({"op": "press", "tile": status["lit"], "at": at + 0.3}))?;
            }
            at += status["wait"].as_f64().context("no wait")?;
        }
        Ok(())
    }

    fn judge_games(&mut self) -> Result<()> {
        self.send(json!({"op": "study", "settings": [{"name": "fog", "min": 0, "max": 1}]}))?;
        for judge in ["bo", "cy", "bo", "cy"] {
            let pair = self.send(json!({"op": "pair", "judge": judge}))?;
            let (a, b) = (&pair["a"], &pair["b"]);
            let preferred = if a["fog"].as_f64() < b["fog"].as_f64() { "a" } else { "b" };
            self.send(
                json!({"op": "prefer", "judge": judge, "a": a, "b": b, "preferred": preferred}),
            )?;
        }
        self.send(json!({"op": "best"}))?;
        Ok(())
    }
}
