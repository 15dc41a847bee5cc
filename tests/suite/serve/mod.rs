//! The server's guards. `tests/browser` plays the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use rstest::{fixture, rstest};
use serde_json::{Value, json};

use crate::support::*;

struct Server {
    shell: Shell,
    child: Child,
    address: String,
}

#[fixture]
fn server() -> Server {
    let shell = Shell::new(OUTSIDE);
    let child = shell
        .command("serve --port 0")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut server = Server {
        shell,
        child,
        address: String::new(),
    };
    let url = BufReader::new(server.child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    server.address = url
        .trim_start_matches("http://")
        .trim_end_matches('/')
        .to_owned();
    assert!(server.address.starts_with("127.0.0.1:"));
    server
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

impl Server {
    fn raw(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        // The server may answer and hang up before it has read an oversized body.
        let _ = stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
        let _ = stream.read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn call(&self, request: &str, body: &Value) -> (u16, Value) {
        let (status, response) = self.raw(
            request,
            &format!("Host: {}", self.address),
            &body.to_string(),
        );
        (
            status,
            serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap(),
        )
    }

    fn create(&self, game: &str, options: Value, second: &str) -> (u16, Value) {
        self.call(
            "POST /api/games",
            &json!({ "game": game, "options": options, "players": ["human", second], "ms": 1 }),
        )
    }

    fn look(&self, table: &Value) -> (u16, Value) {
        self.call(
            &format!("GET /api/games/{}", table["id"].as_str().unwrap()),
            &Value::Null,
        )
    }

    fn act(&self, table: &Value, action: &str, notation: &str) -> (u16, Value) {
        let request =
            json!({ "version": table["version"], "action": action, "notation": notation });
        self.call(
            &format!("POST /api/games/{}", table["id"].as_str().unwrap()),
            &request,
        )
    }
}

#[rstest]
#[case("Host: localhost:9\r\nOrigin: http://localhost:9", 200)]
#[case("Host: 127.0.0.1", 200)]
#[case("Host: evil.example", 403)]
#[case("Host: localhost.evil.example:9", 403)]
#[case("Host: localhost:9\r\nOrigin: http://evil.example", 403)]
#[case("Host: localhost:9\r\nOrigin: http://localhost:10", 403)]
#[case("Host: localhost:9\r\nOrigin: null", 403)]
#[case("Accept: */*", 403)]
fn only_its_own_page_is_served(server: Server, #[case] headers: &str, #[case] status: u16) {
    for request in ["GET /", "GET /api/catalog"] {
        let (found, response) = server.raw(request, headers, "");
        assert!(
            found == status && response.contains("content-security-policy: default-src 'self'"),
            "{response}"
        );
    }
}

#[rstest]
fn a_request_reads_no_file_and_starts_no_program(server: Server) {
    server.shell.write("tiles", "4 5");
    let ugi = format!("ugi:cmd={} none started", env!("CARGO_BIN_EXE_fake-engine"));
    assert_eq!(server.raw("GET /../tiles", "Host: localhost", "").0, 404);
    assert_eq!(
        server
            .create("walking-board", json!({"board": "tiles"}), "human")
            .0,
        400
    );
    assert_eq!(
        server
            .create("walking-board:board=tiles", json!({}), "human")
            .0,
        400
    );
    for player in ["ugi", &ugi, "mcts:threads=200"] {
        assert_eq!(server.create("alak", json!({}), player).0, 400);
    }
    let (_, opened) = server.call(
        "POST /api/records",
        &json!({"format": 1, "game": "alak", "players": [ugi, "mcts:memory=99G"], "moves": []}),
    );
    assert!(
        opened["record"]
            .as_str()
            .unwrap()
            .contains(r#""players":["human","mcts:ms=500,memory=256MiB"]"#),
        "{opened}"
    );
    assert_eq!(server.act(&opened, "step", "").0, 400);
    assert!(!server.shell.path("started").exists());
}

#[rstest]
fn an_illegal_or_stale_move_changes_nothing(server: Server) {
    let (_, start) = server.create("alak", json!({"size": "5"}), "random");
    assert_eq!(
        [
            server.act(&start, "play", "9").0,
            server.act(&start, "step", "").0,
            server.act(&start, "undo", "").0
        ],
        [400; 3]
    );
    let (_, moved) = server.act(&start, "play", "3");
    assert_eq!(
        [
            server.act(&start, "play", "1").0,
            server.act(&moved, "play", "1").0
        ],
        [409, 400]
    );
    assert_eq!(server.look(&start).1, moved);
    let (_, answered) = server.act(&moved, "step", "");
    assert_eq!(server.act(&answered, "undo", "").1["text"], ".....");
}

#[rstest]
fn a_panic_fails_one_request(server: Server) {
    let (_, start) = server.create("faulty", json!({"fault": "panic"}), "human");
    let (_, table) = server.act(&server.act(&start, "play", "1").1, "play", "2");
    for action in ["play", "hint"] {
        let (status, answer) = server.act(&table, action, "1");
        assert!(
            status == 500
                && answer["error"]
                    .as_str()
                    .unwrap()
                    .contains("the rules fell over"),
            "{answer}"
        );
    }
    assert_eq!(server.look(&table), (200, table));
}

#[rstest]
fn sizes_and_times_have_limits(server: Server) {
    assert_eq!(
        server
            .raw(
                "POST /api/records",
                "Host: localhost",
                &" ".repeat((2 << 20) + 1)
            )
            .0,
        413
    );
    assert_eq!(
        server
            .call(
                "POST /api/games",
                &json!({"game": "alak", "players": ["mcts", "mcts"], "ms": 5001})
            )
            .0,
        400
    );
    let long = json!({"format": 1, "game": "pig", "players": ["human", "human"], "moves": (["roll", "@1"].repeat(5001))});
    assert!(
        server.call("POST /api/records", &long).1["error"]
            .as_str()
            .unwrap()
            .contains("limit of 10000 moves")
    );
    let (_, hard) = server.create("othello", json!({}), "perfect");
    assert_eq!(
        server.act(&server.act(&hard, "play", "d3").1, "step", "").0,
        503
    );
}

#[rstest]
fn the_game_used_longest_ago_makes_room(server: Server) {
    let tables: Vec<Value> = (0..64)
        .map(|_| server.create("sticks", json!({}), "human").1)
        .collect();
    server.look(&tables[0]);
    server.create("sticks", json!({}), "human");
    assert_eq!(
        [0, 1, 2].map(|place| server.look(&tables[place]).0),
        [200, 404, 200]
    );
}

#[rstest]
fn every_built_in_game_has_a_grid_and_the_last_move_is_marked(server: Server) {
    for game in GAMES {
        assert!(
            server.create(game, json!({}), "human").1["view"]["rows"][0][0].is_object(),
            "{game}"
        );
    }
    let (_, moved) = server.act(
        &server.create("connect-four", json!({}), "human").1,
        "play",
        "2",
    );
    assert_eq!(
        (
            moved.to_string().matches("\"last\":true").count(),
            &moved["view"]["rows"][5][1]["last"]
        ),
        (1, &json!(true))
    );
}
