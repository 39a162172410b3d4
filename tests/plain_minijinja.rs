//! A template with no rule of promptree's must render, or fail, as it does in MiniJinja alone.

mod host;

use std::collections::BTreeMap;

use fastrand::Rng;
use minijinja::{Environment, UndefinedBehavior, Value};
use serde_json::json;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const TEMPLATES: u64 = 3000;

/// In a pattern, `$s`, `$n`, `$b` and `$l` stand for a string, a number, a boolean and a list of
/// numbers, `$T` for more template, and `$L` for a loop's body. The first few patterns of each kind
/// hold no others, so that it can end. Only strings and integers are printed, and each line has
/// some text.
#[rustfmt::skip]
const GRAMMAR: [(char, usize, &[&str]); 6] = [
    ('s', 6, &[
        "s", "d.s", "d['s']", "'a\\n\"'", "\"é}}\"", "''",
        "($s ~ $s)", "($n ~ $s ~ $n)", "($s + $s)", "$s|upper", "$s|trim", "$s|replace('a', $s)", "$l|join($s)",
        "($s)[1:]", "($s)[::-1]", "($s if $b else $s)", "($s or $s)", "($s and $s)", "m($n)", "m(v=$n, w=$s)",
        "$s|default($s)", "$n|string", "{'k': $s}.k", "($s * 2)",
    ]),
    ('n', 5, &[
        "n", "0", "7", "d.n", "ns.n",
        "($n + $n)", "($n - $n - $n)", "($n - ($n - $n))", "($n + $n * $n)", "($n // 2)", "($n % 3)", "(-$n)", "(2 ** 3 ** 2)",
        "($n // $n)", "$l|length", "$s|length", "$l|sum", "$n|abs", "[$n, $n][1]", "[$n, $n]|max", "($n if $b else $n if $b else $n)",
        "($n or $n)",
    ]),
    ('b', 5, &[
        "true", "false", "(no is defined)", "(s is string)", "(not no)",
        "($n == $n)", "($s != $s)", "($n < $n)", "($s >= $s)", "($n < $n <= $n)", "($n in $l)", "($n not in $l)", "($s in $s)",
        "(not $b)", "(not $b and $b)", "($b or $b and $b)", "(($b or $b) and $b)", "($b == $b)", "($n is odd)", "($n is not divisibleby(2))",
        "(not $l)", "(not $n == $n)",
    ]),
    ('l', 4, &[
        "xs", "[]", "d.xs", "range(3)|list",
        "[$n, $n]", "($l + $l)|list", "$l|sort", "$l|reverse|list", "$l|select('odd')|list", "$l|map('abs')|list", "$l|unique|list",
    ]),
    ('T', 6, &[
        "text", " é😀 ", ".\n.", "{# a\nb #}", "{{ s }}{{ n }}", "{% raw %}{{ {% endraw %}",
        "$T$T", "$T$T$T", "$T.\n.$T", "{{ $s }}", "{{ $n }}", " {{- $s -}} ", "{% if $b %}$T{% endif %}",
        "{% if $b -%} $T{% elif $n %}$T {%- else %}$T{% endif %}", "{% if $s %}$T{% else %}{% if $b %}$T{% endif %}{% endif %}",
        "{% for n in $l %}$L{% endfor %}", "{% for n in $l if $b %}$T{% else %}$T{% endfor %}",
        "{% for n, s in [[$n, $s]] %}$L{% endfor %}", "{% set s = $s %}$T", "{% set n, xs = $n, $l %}$T", "{% set ns.n = $n %}$T",
        "{% set s %}$T{% endset %}$T", "{% set s | upper %}$T{% endset %}$T", "{% with n = $n, s = $s %}$T{% endwith %}",
        "{% filter upper %}$T{% endfilter %}", "{% call(n) around() %}{{ n }}{% endcall %}",
        "$T{{ no }}", "$T{{ d.no.s }}", "$T{{ s - 1 }}", "$T{{ s|no }}",
    ]),
    ('L', 2, &[
        "{{ loop.index }}/{{ loop.length }}", "{{ loop.cycle('a', 'b') }}",
        "$T", "$L$L", "{% if $b %}{% break %}{% endif %}$L", "{% if loop.last %}{% continue %}{% endif %}$L",
    ]),
];

const PRELUDE: &str = "{% set ns = namespace(n=1) %}{% macro m(v, w='w') %}({{ v }}{{ w }}){% endmacro %}\
                       {% macro around() %}<{{ caller(4) }}>{% endmacro %}";

fn expand(pattern: &str, depth: usize, rng: &mut Rng) -> String {
    let mut parts = pattern.split('$');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (_, endings, patterns) = GRAMMAR
            .iter()
            .find(|(kind, ..)| part.starts_with(*kind))
            .unwrap();
        let choices = if depth == 0 { *endings } else { patterns.len() };
        // `usize` would draw other numbers in wasm.
        text += &expand(
            patterns[rng.u32(..choices as u32) as usize],
            depth.saturating_sub(1),
            rng,
        );
        text += &part[1..];
    }
    text
}

#[test]
fn the_evaluator_agrees_on_output_and_error_lines() {
    let fields = json!({ "s": "in d", "n": -4, "xs": [5] });
    let inputs = json!({ "s": " a é ", "n": 2, "xs": [3, -1, 3, 0], "d": fields });
    let mut plain = Environment::new();
    plain.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    let (mut failures, mut refused) = (0, 0);
    for seed in 0..TEMPLATES {
        let template = format!(
            "{PRELUDE}[{}]",
            expand("$T$T", 4, &mut Rng::with_seed(seed))
        );
        let expected = plain
            .render_str(&template, value_of(&inputs))
            .map_err(|error| error.line());
        let actual = host::render(&template, &inputs);
        // promptree alone refuses a `set` that its loop throws away, and a repeated numeral.
        let own_rules = ["lasts for one round", "would be repeated"];
        if actual
            .as_ref()
            .is_err_and(|error| own_rules.iter().any(|rule| error.reason.contains(rule)))
        {
            refused += 1;
            continue;
        }
        let actual = actual.map_err(|error| error.location.as_ref().map(|at| at.span.line));
        assert_eq!(actual, expected, "seed {seed}: {template}");
        failures += u64::from(expected.is_err());
    }
    assert!(refused < TEMPLATES / 20, "{refused} were not compared");
    assert!(
        (TEMPLATES / 10..TEMPLATES * 2 / 3).contains(&failures),
        "{failures} failures are no fair mix"
    );
}

fn value_of(json: &serde_json::Value) -> Value {
    match json {
        serde_json::Value::String(text) => text.as_str().into(),
        serde_json::Value::Array(items) => items.iter().map(value_of).collect::<Vec<_>>().into(),
        serde_json::Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| (name.clone(), value_of(value)))
            .collect::<BTreeMap<_, _>>()
            .into(),
        number => number.as_i64().into(),
    }
}
