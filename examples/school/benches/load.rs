//! Answers a second and their delay, beside a server that runs the same SQL on bytes of the same
//! size with no playfit in it and no check of tokens. Clients, servers and PostgreSQL all share this machine.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use axum::extract::{Path, State};
use axum::routing::post;
use axum::{Json, Router};
use playfit::selector::simulation::SimulatedLearner;
use playfit::{Bank, Coach, SeededRng, Timestamp};
use school::api::{Answers, Graded, Outcome, Question, Status};
use school::client::Client;
use school::extract::Body;
use school::gate::Gate;
use school::refusal::Refusal;
use school::routes::{FOLLOW_EVERY, Service};
use school::store::{Absorbed, Change, Logged, Published, Store};
use school::teaching::Allowance;
use school::throwaway::Throwaway;
use school::token::Secret;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::task::block_in_place;
use tokio_postgres::NoTls;

const CLIENTS: usize = 8;
const ROUNDS: usize = 8;
const ROUND: Duration = Duration::from_secs(3);
const PUBLISH_EVERY: Duration = Duration::from_secs(2);

/// A school that has played: 310 items, and pupils of 100 answers each.
struct Sample {
    published: Published,
    pupils: Vec<Vec<u8>>,
    evidence: Vec<u8>,
}

fn difficulty(item: usize) -> f64 {
    (100 + item % 29 * 100) as f64
}

fn bot(pupil: usize) -> Result<SimulatedLearner> {
    Ok(SimulatedLearner::new(1000.0 + 10.0 * (pupil % 100) as f64)?)
}

fn sample() -> Result<Sample> {
    let mut coach =
        Coach::new(Bank::from_ratings((0..310).map(|item| (item.to_string(), difficulty(item))))?);
    let (mut rng, mut pupils, mut evidence) = (SeededRng::new(1), Vec::new(), Vec::new());
    for pupil in 0..100 {
        let (mut learner, mut bot) = (coach.new_learner(), bot(pupil)?);
        for answer in 0..100 {
            let now = Timestamp::from_days(19_000 + answer / 20);
            let turn = coach.next(&mut learner, now, &mut rng)?;
            let answer = bot.answer(difficulty(turn.index()), &mut rng);
            let seen = coach.observe(&mut learner, turn, answer, now, &mut rng)?;
            coach.absorb(&seen.evidence)?;
            evidence = seen.evidence.as_ref().map_or(Ok(evidence), postcard::to_allocvec)?;
        }
        pupils.push(postcard::to_allocvec(&learner)?);
    }
    let (bank, calibration) =
        (postcard::to_allocvec(coach.bank())?, postcard::to_allocvec(coach.calibration())?);
    Ok(Sample {
        published: Published { version: 0, bank, retired: Vec::new(), calibration },
        pupils,
        evidence,
    })
}

async fn sql(url: &str) -> Result<tokio_postgres::Client> {
    let (client, connection) = tokio_postgres::connect(url, NoTls).await?;
    tokio::spawn(connection);
    Ok(client)
}

/// A database of its own with this many pupils.
async fn filled(
    server: &Throwaway,
    name: &str,
    pupils: usize,
    sample: &Sample,
) -> Result<(Store, String)> {
    sql(&server.url()).await?.batch_execute(&format!("CREATE DATABASE {name}")).await?;
    let url = format!("{} dbname={name}", server.url());
    let (store, client) = (Store::open(&url, &sample.published).await?, sql(&url).await?);
    let insert = "INSERT INTO playfit.pupils SELECT n::text, ($1::bytea[])[n % 100 + 1] FROM generate_series(0, $2::int - 1) n";
    client.execute(insert, &[&sample.pupils, &(pupils as i32)]).await?;
    client.batch_execute("VACUUM playfit.pupils").await?;
    client.batch_execute("CHECKPOINT").await?;
    Ok((store, url))
}

async fn serve(router: Router, token: &str) -> Result<Client> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let client = Client::new(&format!("http://{}", listener.local_addr()?), token);
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok(client)
}

type Baseline = State<Arc<(Store, Vec<u8>)>>;

async fn baseline_next(
    State(shared): Baseline,
    Path(pupil): Path<String>,
) -> Result<Json<Question>, Refusal> {
    let question = Question { turn_id: 0, item: "100".into(), chance: 0.7 };
    let work =
        |state: &[u8], _| Ok((Change { state: state.into(), ..Change::default() }, question));
    shared.0.change(pupil.as_str(), (&[], None), work).await.map(Json)
}

async fn baseline_answer(
    State(shared): Baseline,
    Path(pupil): Path<String>,
    Body(sent): Body<Answers>,
) -> Result<Json<Graded>, Refusal> {
    let answer = &sent.answers[0];
    let (id, item) = (answer.id.as_str(), answer.item.as_str());
    let work = |state: &[u8], _| {
        let answers = vec![Logged {
            id: id.into(),
            item: item.into(),
            score: answer.score,
            given: SystemTime::now(),
        }];
        let graded = Graded {
            outcomes: vec![Outcome { status: Status::Counted, note: None }],
            rating: 1500.0,
        };
        let evidence = vec![(shared.1.clone(), SystemTime::now())];
        Ok((Change { state: state.into(), answers, evidence, device_booked_until: None }, graded))
    };
    shared.0.change(pupil.as_str(), (&[id], None), work).await.map(Json)
}

async fn baseline_learning(store: &Store) {
    let absorb = |old: &Published, pieces: &[&[u8]]| {
        Ok(Absorbed { calibration: old.calibration.clone(), refusals: vec![None; pieces.len()] })
    };
    let follow = async {
        let mut version = 0;
        loop {
            tokio::time::sleep(FOLLOW_EVERY).await;
            if let Ok(Some(published)) = store.published_since(version).await {
                version = published.version;
            }
        }
    };
    let is_absorbing = AtomicBool::new(false);
    tokio::join!(store.absorb_in_turn((1, PUBLISH_EVERY), &is_absorbing, absorb), follow);
}

/// The delay of each turn: one request for an item, and one with the answer.
fn play(server: &Client, pupils: usize, round: usize) -> Result<Vec<Duration>> {
    let client = |number: usize| {
        let (mut rng, mut delays) = (SeededRng::new((round * CLIENTS + number) as u64), Vec::new());
        let begun = Instant::now();
        while begun.elapsed() < ROUND {
            let (pupil, start) = (rng.index(pupils / CLIENTS) * CLIENTS + number, Instant::now());
            let question: Question = server.call("POST", &format!("/pupils/{pupil}/next"))?;
            let is_right = rng.happens(bot(pupil)?.chance(difficulty(question.item.parse()?)));
            let id = format!("{round:016x}{:016x}", delays.len());
            let answer = json!({"id": id, "turn_id": question.turn_id, "item": question.item, "score": f64::from(is_right), "seconds": 3.0 + 4.0 * rng.uniform()});
            let graded: Graded = server.send(
                "POST",
                &format!("/pupils/{pupil}/answers"),
                &json!({"answers": [answer]}),
            )?;
            ensure!(graded.outcomes[0].status == Status::Counted);
            delays.push(start.elapsed());
        }
        Ok(delays)
    };
    thread::scope(|scope| {
        let clients: Vec<_> =
            (0..CLIENTS).map(|number| scope.spawn(move || client(number))).collect();
        Ok(clients
            .into_iter()
            .map(|it| it.join().expect("no panic"))
            .collect::<Result<Vec<_>>>()?
            .concat())
    })
}

/// Each side's delays, from rounds in turn after one to warm up.
fn contest(servers: [Client; 2], pupils: usize) -> Result<[Vec<Duration>; 2]> {
    let mut delays = [Vec::new(), Vec::new()];
    for round in 0..=ROUNDS {
        for side in [round % 2, 1 - round % 2] {
            let measured = play(&servers[side], pupils, round)?;
            delays[side].extend(measured.into_iter().filter(|_| round > 0));
        }
    }
    Ok(delays)
}

async fn table_bytes(url: &str, table: &str) -> Result<i64> {
    let select =
        format!("SELECT pg_total_relation_size('playfit.{table}') / count(*) FROM playfit.{table}");
    Ok(sql(url).await?.query_one(&select, &[]).await?.get(0))
}

async fn log_position(url: &str) -> Result<i64> {
    Ok(sql(url)
        .await?
        .query_one("SELECT (pg_current_wal_lsn() - '0/0')::bigint", &[])
        .await?
        .get(0))
}

async fn measure(pupils: usize, sample: &Sample) -> Result<()> {
    let database = Throwaway::start()?;
    let (store, url) = filled(&database, "ours", pupils, sample).await?;
    let (plain, plain_url) = filled(&database, "baseline", pupils, sample).await?;
    let (per_pupil, log_before) = (table_bytes(&url, "pupils").await?, log_position(&url).await?);
    let secret = Secret::random()?;
    let token = secret.as_str().to_owned();
    let service = Service::new(store, secret.clone(), 0.7, Allowance(500)).await?;
    let gate =
        Gate { secret, address: [127, 0, 0, 1].into(), hosts: Vec::new(), origins: Vec::new() };
    let baseline = Router::new()
        .route("/pupils/{id}/next", post(baseline_next))
        .route("/pupils/{id}/answers", post(baseline_answer))
        .with_state(Arc::new((plain.clone(), sample.evidence.clone())));
    let servers =
        [serve(service.clone().router(gate), &token).await?, serve(baseline, &token).await?];
    let delays = tokio::select! {
        delays = tokio::task::spawn_blocking(move || contest(servers, pupils)) => delays??,
        _ = async { tokio::join!(service.keep_learning(1, PUBLISH_EVERY), baseline_learning(&plain)) } => unreachable!("they never end"),
    };

    let [ours, theirs] = delays.map(|mut delays| {
        delays.sort();
        let rate = delays.len() as f64 / (ROUNDS as f64 * ROUND.as_secs_f64());
        (rate, 1e3 * delays[delays.len() * 99 / 100].as_secs_f64())
    });
    println!(
        "{pupils} pupils: {:.0} answers a second, baseline {:.0} ({:.2} times)",
        ours.0,
        theirs.0,
        theirs.0 / ours.0
    );
    println!(
        "  99th percentile of a turn: {:.1} ms, baseline {:.1} ({:.2} times)",
        ours.1,
        theirs.1,
        ours.1 / theirs.1
    );
    let mut answers = 0;
    for url in [&url, &plain_url] {
        answers += sql(url)
            .await?
            .query_one("SELECT count(*) FROM playfit.answers", &[])
            .await?
            .get::<_, i64>(0);
    }
    let (per_answer, log) =
        (table_bytes(&url, "answers").await?, (log_position(&url).await? - log_before) / answers);
    println!(
        "  bytes on disk: {per_pupil} a pupil, {per_answer} an answer, and {log} of write-ahead log a turn"
    );
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    let sample = block_in_place(sample)?;
    let state = sample.pupils.iter().map(Vec::len).sum::<usize>() / sample.pupils.len();
    let (evidence, calibration) = (sample.evidence.len(), sample.published.calibration.len());
    println!(
        "bytes saved: {state} a pupil, {evidence} a piece of evidence, {calibration} the calibration"
    );
    for pupils in [5000, 50_000] {
        measure(pupils, &sample).await?;
    }
    Ok(())
}
