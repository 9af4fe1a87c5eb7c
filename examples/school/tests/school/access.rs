//! Tokens, hosts, origins and kinds of body.

use std::io::{Read, Write};
use std::net::TcpStream;

use playfit::{Score, Timestamp};
use school::tablet::Tablet;

use crate::*;

const ANSWER: &str = r#"{"answers": [{"id": "a", "item": "7 x 8", "score": 0}]}"#;
const JSON: &str = "Content-Type: application/json";
const ROUTES: [&str; 9] = [
    "PUT /pupils/mia",
    "GET /pupils/mia",
    "POST /pupils/mia/next",
    "POST /pupils/mia/answers",
    "GET /coach",
    "DELETE /pupils/mia",
    "PUT /bank",
    "POST /tokens",
    "POST /revocations",
];

/// The whole reply to a request with exactly these headers.
fn exchange(server: &Server, route: &str, headers: &[&str], body: &str) -> Result<String> {
    let (mut stream, mut reply) =
        (TcpStream::connect(server.url.replace("http://", ""))?, String::new());
    let headers = headers.join("\r\n");
    let request = format!(
        "{route} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes())?;
    stream.read_to_string(&mut reply)?;
    Ok(reply)
}

fn status(reply: &str) -> &str {
    &reply["HTTP/1.1 ".len()..][..3]
}

fn refusal(client: &Client, route: &str, body: &Value) -> String {
    let (method, path) = route.split_once(' ').unwrap();
    client.send::<Value>(method, path, body).unwrap_err().to_string()
}

#[test]
fn every_route_but_health_needs_a_token_of_this_school() -> Result<()> {
    let (_database, server) = school(&[])?;
    let Granted { token } = server.client.send("POST", "/tokens", &json!({"pupils": ["leo"]}))?;
    let Granted { token: other } =
        server.client.send("POST", "/tokens", &json!({"pupils": ["mia"]}))?;
    let spliced =
        format!("{}.{}", other.split_once('.').unwrap().0, token.split_once('.').unwrap().1);
    let wrong = ["", &TOKEN[1..], &spliced].map(|token| format!("Authorization: Bearer {token}"));
    for route in ROUTES {
        for credentials in wrong.iter().map(String::as_str).chain(["Accept: */*"]) {
            let reply = exchange(&server, route, &["Host: localhost", JSON, credentials], ANSWER)?;
            assert!(
                status(&reply) == "401" && reply.contains("www-authenticate: Bearer"),
                "{reply}"
            );
        }
    }
    assert_eq!(status(&exchange(&server, "GET /health", &["Host: localhost"], "")?), "200");
    assert_eq!(server.standing("mia")?.answers, 0);
    Ok(())
}

#[test]
fn a_foreign_host_or_origin_and_a_body_that_is_not_json_are_refused() -> Result<()> {
    let (_database, server) = school(&["--host=school.test:8443", "--origin=https://app.test/"])?;
    let (bearer, route) = (format!("Authorization: Bearer {TOKEN}"), "POST /pupils/mia/answers");
    let send = |headers: &[&str]| exchange(&server, route, &[headers, &[&bearer]].concat(), ANSWER);
    for (headers, expected) in [
        (&["Host: other.test", JSON][..], "403"),
        (&["Host: localhost.other.test", JSON], "403"),
        (&["Host: localhost", "Origin: https://other.test", JSON], "403"),
        (&["Host: localhost", "Origin: null", JSON], "403"),
        (&["Host: localhost:8080", "Origin: http://localhost:3000", JSON], "403"),
        (&["Host: localhost", "Content-Type: text/plain"], "415"),
        (&["Host: localhost", "Content-Type: text/plain; application/json"], "415"),
        (&["Host: localhost"], "415"),
    ] {
        assert_eq!(status(&send(headers)?), expected, "{headers:?}");
    }
    assert_eq!(server.standing("mia")?.answers, 0);

    let page = ["Host: School.test:443", "Origin: https://app.test"];
    let asking = [&page[..], &["Access-Control-Request-Method: POST"]].concat();
    let with_charset = [&page[..], &["Content-Type: application/json; charset=utf-8"]].concat();
    for reply in
        [exchange(&server, "OPTIONS /pupils/mia/answers", &asking, "")?, send(&with_charset)?]
    {
        assert!(
            status(&reply) == "200" && reply.contains("allow-origin: https://app.test"),
            "{reply}"
        );
    }
    Ok(())
}

#[test]
fn a_token_that_plays_reaches_only_its_pupils_and_its_device_and_expires() -> Result<()> {
    let (database, server) = school(&["--device-allowance=1"])?;
    server.enrol("leo")?;
    let mia = server.granting(json!({"pupils": ["mia"]}))?;
    let device = server.granting(json!({"device": "tablet 7"}))?;
    for client in [&mia, &device] {
        for route in &ROUTES[5..] {
            assert!(refusal(client, route, &json!({})).starts_with("403"), "{route}");
        }
        let as_other = json!({"device": "tablet 8", "answers": []});
        assert!(refusal(client, "POST /pupils/mia/answers", &as_other).starts_with("403"));
        client.call::<Question>("POST", "/pupils/mia/next")?;
    }
    for route in &ROUTES[..4] {
        assert!(refusal(&mia, &route.replace("mia", "leo"), &json!({})).starts_with("403"));
    }

    let mut tablet = Tablet::new(&server.client)?;
    assert!(tablet.take(&mia, "mia").is_err());
    tablet.take(&device, "leo")?;
    tablet.answer("leo", "2 x 2", (Score::WIN, None), Timestamp::ZERO)?;
    assert_eq!(tablet.sync(&device), [""; 0]);
    device.send::<Graded>("POST", "/pupils/mia/answers", &ANSWER.parse::<Value>()?)?;
    assert_eq!(count(&database, "evidence WHERE device = 'tablet 7' AND due > now()")?, 1);

    for grant in
        [json!({}), json!({"device": "d", "expires": 5}), json!({"device": "d", "expires": 4e12})]
    {
        assert!(refusal(&server.client, "POST /tokens", &grant).starts_with("400"));
    }
    let now = std::time::UNIX_EPOCH.elapsed()?.as_secs_f64();
    let brief = server.granting(json!({"pupils": ["mia"], "expires": now + 3.0}))?;
    eventually("it expired", || {
        Ok(brief
            .call::<Value>("GET", "/pupils/mia")
            .is_err_and(|it| it.to_string().contains("expired")))
    })
}

#[test]
fn only_the_school_can_bring_back_a_deleted_pupil() -> Result<()> {
    let (database, server) = school(&[])?;
    let own = server.granting(json!({"pupils": ["mia"]}))?;
    let class = server.granting(json!({"pupils": ["leo", "mia"], "device": "d"}))?;
    server.client.call::<()>("DELETE", "/pupils/mia")?;
    let for_anyone = server.granting(json!({"device": "d"}))?;
    for client in [&own, &class, &for_anyone] {
        assert!(refusal(client, "PUT /pupils/mia", &json!({})).contains("was deleted"));
    }
    assert_eq!(count(&database, "pupils")?, 0);
    assert_eq!(count(&database, "revoked WHERE position('mia' IN digest) > 0")?, 0);
    class.call::<()>("PUT", "/pupils/leo")?;

    server.granting(json!({"pupils": ["mia"]}))?.call::<()>("PUT", "/pupils/mia")?;
    for_anyone.call::<()>("PUT", "/pupils/mia")?;
    server.client.call::<()>("DELETE", "/pupils/mia")?;
    server.enrol("mia")?;
    server.play("mia", 1)
}

#[test]
fn a_revocation_ends_earlier_tokens_at_once_on_every_server() -> Result<()> {
    let (database, server) = school(&[])?;
    let other = Server::start(&database, &[])?;
    let grants = [
        json!({"pupils": ["mia"]}),
        json!({"pupils": ["leo", "mia"]}),
        json!({"device": "stolen"}),
        json!({"device": "mia"}),
        json!({"pupils": ["leo"]}),
    ];
    let issue = || grants.iter().map(|it| other.granting(it.clone())).collect::<Result<Vec<_>>>();
    let before = issue()?;
    for revocation in [json!({"pupils": ["mia", "mia"]}), json!({"device": "stolen"})] {
        server.client.send::<()>("POST", "/revocations", &revocation)?;
    }
    for client in &before[..3] {
        for route in &ROUTES[..5] {
            let refusal = refusal(client, route, &json!({}));
            assert!(refusal.starts_with("401") && refusal.contains("revoked"), "{refusal}");
        }
    }
    for client in before[3..].iter().chain(&issue()?) {
        client.call::<SavedCoach>("GET", "/coach")?;
    }
    for route in ["POST /tokens", "POST /revocations"] {
        for body in [json!({}), json!({"device": "d", "pupils": []})] {
            assert!(refusal(&server.client, route, &body).starts_with("400"));
        }
    }
    Ok(())
}

#[test]
fn servers_with_no_token_print_one_that_they_share() -> Result<()> {
    let printed = |database: &Throwaway| -> Result<(Server, String)> {
        let mut server = Server::run(Server::command(&database.url()).stderr(Stdio::piped()))?;
        let line =
            BufReader::new(server.process.stderr.as_mut().context("no pipe")?).lines().next();
        let token =
            line.context("no line")??.split_once("PLAYFIT_TOKEN=").context("no token")?.1.into();
        Ok((server, token))
    };
    let (database, other_database) = (Throwaway::start()?, Throwaway::start()?);
    let ((_first, token), (second, same)) = (printed(&database)?, printed(&database)?);
    assert!(token == same && token != printed(&other_database)?.1);
    assert!(second.enrol("mia").is_err());
    Client::new(&second.url, &token).call("PUT", "/pupils/mia")
}
