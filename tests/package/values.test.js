// The values that JSON cannot hold.

import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";

import fc from "fast-check";
import { runInNewContext } from "node:vm";

import { createPrompts } from "../../pkg/index.js";
import { errorOf, open, reasonOf, render } from "./one-template.js";

/** Each way to turn a value into text must give the same text. */
function assertPrints(x, text) {
  const ways = ["x", "x ~ ''", "[x] | join", "x | string", "x | replace('~', '')"];
  for (const way of ways) assert.equal(render(`<{{ ${way} }}>`, { x }), `<${text}>`, way);
}

const isTrue = (x) => render("{% if x %}true{% else %}false{% endif %}", { x }) === "true";

class Person {
  #title = "Dr";
  constructor(name) {
    this.name = name;
  }
  get formal() {
    return `${this.#title} ${this.name}`;
  }
  greet(word) {
    return `${word}, ${this.formal}`;
  }
}
class Customer extends Person {}

test("numbers and BigInts print as String() does", () => {
  const numbers = [
    -0,
    NaN,
    Infinity,
    -Infinity,
    2 ** 26,
    2 ** 31,
    2 ** 53,
    2 ** 63,
    1e21,
    5e-324,
    123456.789,
  ];
  for (const x of [...numbers, 0n, -7n, 2n ** 64n, 10n ** 60n]) assertPrints(x, String(x));
});

test("BigInts calculate exactly, and meet a declaration", () => {
  assert.equal(
    render("{{ x + 1 }} {{ x > 1 }} {{ y == 2 }}", { x: 2n ** 53n, y: 2n }),
    "9007199254740993 true true",
  );
  for (const x of [3n, 10n ** 60n]) {
    assert.equal(render("---\ninputs:\n  x: { type: integer }\n---\n{{ x }}", { x }), String(x));
  }
});

test("what is false", () => {
  for (const x of [undefined, 0n, -0, new Map(), new Set(), [].values(), Object.create(null)]) {
    assert.equal(isTrue(x), false, String(x?.constructor?.name));
  }
  for (const x of [1n, new Map([[1, 1]]), new Set([0]), [0].values(), new Date(0), new (class {})()]) {
    assert.equal(isTrue(x), true, x.constructor.name);
  }
});

test("undefined is missing", () => {
  assert.equal(
    reasonOf(() => render("{{ x }}", { x: undefined })),
    "`x` is missing",
  );
  assert.equal(render("{{ x is defined }} {{ x | default(1) }}", { x: undefined }), "false 1");
  for (const use of [
    "{{ xs[0] }}",
    "{% for x in xs %}{{ x }}{% endfor %}",
    "{{ xs | join }}",
    "{{ xs | to_sentence }}",
  ]) {
    assert.match(
      reasonOf(() => render(use, { xs: [undefined] })),
      /missing/,
      use,
    );
  }
});

test("JSON is JSON.stringify's", () => {
  const x = {
    skipped: undefined,
    method() {},
    [Symbol("key")]: 1,
    numbers: [NaN, -0, 1e21, 1e-7],
    date: new Date(0),
    own: { toJSON: () => ["mine"] },
    person: new Customer("Ana"),
    nested: [[], {}, [{}], [() => {}]],
    2: "integer keys come first",
  };
  assertPrints(x, JSON.stringify(x));
  assert.equal(render("{{ x | tojson(2) }}", { x }), JSON.stringify(x, null, 2));
});

test("JSON extends to Map, Set and BigInt", () => {
  assertPrints(
    new Map([
      ["b", new Set([1n, 2n ** 64n])],
      [1, new Map()],
    ]),
    '{"b":[1,18446744073709551616],"1":{}}',
  );
});

test("an object that appears twice is no cycle, and a cycle is an error", () => {
  const shared = { a: 1 };
  assertPrints([shared, shared], '[{"a":1},{"a":1}]');
  const loop = { name: "a" };
  loop.next = loop;
  assert.equal(render("{{ x.next.next.name }}", { x: loop }), "a");
  assert.throws(() => render("{{ x }}", { x: loop }), /holds itself/);
});

test("a Map is a mapping in its own order, with keys of any type", () => {
  const key = {};
  const map = new Map([
    ["z", 1],
    [2, "two"],
    ["size", 3],
    [key, "object"],
  ]);
  assert.equal(
    render("{{ m.z }} {{ m[2] }} {{ m.size }} {{ m[key] }} {{ m | length }}", { m: map, key }),
    "1 two 3 object 4",
  );
  assert.equal(
    render("{{ m.values() | join }} {{ 2 in m }} {{ '2' in m }}", { m: map }),
    "1two3object true false",
  );
  assert.equal(render("{{ m.get('no', 0) }}", { m: map }), "0");
  assert.equal(render("{{ z }}", map), "1");
});

test("any iterable is a list", () => {
  const makers = [
    () => new Set([1, 2]),
    () => new Uint8Array([1, 2]),
    () => [1, 2].values(),
    function* () {
      yield* [1, 2];
    },
    () => ({ [Symbol.iterator]: () => [1, 2].values() }),
  ];
  const template =
    "{% if x %}{{ x }} {{ x.length }} {{ x[-1] }} {{ 2 in x }} {% endif %}{% for i in x %}{{ i }}{% endfor %}";
  for (const make of makers) assert.equal(render(template, { x: make() }), "[1,2] 2 2 true 12");
});

test("an iterator is read once for both templates of renderMessages, and for a declaration", () => {
  const prompts = open("---\ninputs:\n  x: { type: array }\n---\n{{ x }}");
  prompts.update({ "t.system_prompt.j2": "{{ x }}" });
  const { messages } = prompts.renderMessages("t", { x: [1].values() });
  assert.deepEqual(
    messages.map(({ content }) => content[0].text),
    ["[1]", "[1]"],
  );
});

test("an iterable class keeps its fields and methods", () => {
  class Page {
    title = "Inbox";
    *[Symbol.iterator]() {
      yield 1;
    }
    label() {
      return this.title;
    }
  }
  assert.equal(render("{{ p.title }} {{ p.label() }} {{ p | join }}", { p: new Page() }), "Inbox Inbox 1");
});

test("a Date is its ISO string", () => {
  const x = new Date("2027-01-02T00:00:00Z");
  assertPrints(x, "2027-01-02T00:00:00.000Z");
  assert.equal(
    render("{{ x[:10] }} {{ x > y }} {{ x is string }}", { x, y: new Date(0) }),
    "2027-01-02 true true",
  );
  assert.match(
    reasonOf(() => render("{{ x }}", { x: new Date(NaN) })),
    /invalid Date/,
  );
});

test("an instance has its fields, getters and methods, inherited ones too", () => {
  const inputs = { c: new Customer("Ana"), key: "formal" };
  assert.equal(render("{{ c.name }}|{{ c[key] }}|{{ c.greet('Hi') }}", inputs), "Ana|Dr Ana|Hi, Dr Ana");
  assert.equal(render("{{ [c] | map(attribute='formal') | join }}", inputs), "Dr Ana");
  assert.equal(render("{% set greet = c.greet %}{{ greet('Hi') }}", inputs), "Hi, Dr Ana");
  assert.equal(render("{{ greet('Hi') }}", inputs.c), "Hi, Dr Ana");
});

test("an instance prints by its toString, else as JSON", () => {
  class Money {
    toString = () => "$5";
    toJSON = () => ({ cents: 500 });
  }
  class Id {
    toJSON() {
      return { id: 1 };
    }
  }
  assertPrints(new Money(), "$5");
  assertPrints([new Money()], '[{"cents":500}]');
  assertPrints(new Id(), '{"id":1}');
  assertPrints(new Customer("Ana"), '{"name":"Ana"}');
  assertPrints(new URL("https://example.com/a"), "https://example.com/a");
});

test("a function must be called, in a condition too", () => {
  const uses = [
    "{{ f }}",
    "{{ f ~ '' }}",
    "{{ f | upper }}",
    "{{ [f] | join }}",
    "{% if f %}{% endif %}",
    "{{ not f }}",
    "{{ f or 1 }}",
    "{{ 1 if o.f }}",
    "{{ f == true }}",
    "{{ f is present }}",
    "{{ [o] | selectattr('f') | list | length }}",
    "{{ [o] | rejectattr('f') | list | length }}",
    "{{ [f] | select | list | length }}",
    "{{ f | default(1, true) is defined }}",
  ];
  const f = () => false;
  for (const use of uses)
    assert.match(
      reasonOf(() => render(use, { f, o: { f } })),
      /call it/,
      use,
    );
});

test("a Promise must be awaited, wherever it is", () => {
  const x = Promise.resolve(1);
  const uses = [
    "{{ x }}",
    "{% if x %}{% endif %}",
    "{{ x.a }}",
    "{{ x | default(1) }}",
    "{{ xs }}",
    "{{ xs | join }}",
    "{% for i in xs %}{{ i }}{% endfor %}",
    "{{ o | tojson }}",
    "{{ later() }}",
  ];
  const inputs = { x, xs: [x], o: { x }, later: async () => 1 };
  for (const use of uses)
    assert.match(
      reasonOf(() => render(use, inputs)),
      /await/,
      use,
    );
});

test("a Promise that the render refused may reject without ending the process", async () => {
  const inputs = {
    method: () => Promise.reject(new Error("late")),
    get getter() {
      return this.method();
    },
  };
  errorOf(() => render("{{ method() }}", inputs));
  errorOf(() => render("{{ getter }}", inputs));
  // An unhandled rejection is reported after this turn, and fails the test.
  await new Promise(setImmediate);
});

test("half a surrogate pair becomes U+FFFD, from data and from a template", () => {
  assertPrints("a\ud83d", "a\ufffd");
  assertPrints("\ude00".repeat(300), "\ufffd".repeat(300));
  assert.equal(render("\ud83d{{ x }}", { x: "\ude00" }), "\ufffd\ufffd");
  assert.ok(render("{{ x }}", { x: { "\ud83d": "\ud83d" } }).isWellFormed());
});

test("values from another realm behave the same", () => {
  const inputs = runInNewContext(
    "({ o: {}, xs: [1], m: new Map([['k', 1]]), s: new Set([1]), d: new Date(0) })",
  );
  const template = "{{ 1 if o else 0 }} {{ xs }} {{ m.k }} {{ s }} {{ d[:4] }} {{ o.toString is defined }}";
  assert.equal(render(template, inputs), "0 [1] 1 [1] 1970 false");
});

test("a Map keeps the entries whose keys are BigInts or Dates", () => {
  const day = new Date(0);
  const inputs = {
    id: 7n,
    day,
    m: new Map()
      .set(7n, "a")
      .set(2n ** 70n, "b")
      .set(day, "c"),
  };
  assert.equal(
    render("{{ m }}", inputs),
    '{"7":"a","1180591620717411303424":"b","1970-01-01T00:00:00.000Z":"c"}',
  );
  assert.equal(render("{{ m.values() | join }} {% for k in m %}{{ m[k] }}{% endfor %}", inputs), "abc abc");
  assert.equal(render("{{ id in m }} {{ m.get(id) }}{{ m[7] }}{{ m[day] }}", inputs), "true aac");
  assert.equal(
    render("{{ o[id] }}{{ o[day] }}", { ...inputs, o: { 7: "x", [day.toISOString()]: "y" } }),
    "xy",
  );
});

test("a Map's own class can add getters, and no methods", () => {
  class Scores extends Map {
    get best() {
      return Math.max(...this.values());
    }
  }
  const inputs = { m: new Scores().set("a", 3) };
  assert.equal(
    render("{{ m.best }} {{ m.size is defined }} {{ m.clear is defined }}", inputs),
    "3 true false",
  );
});

test("a BigInt reaches a function as a BigInt, and a number as a number", () => {
  const template =
    "{% set kept = big %}{{ big | type }} {{ kept | type }} {{ [big, 3] | map('type') | join(' ') }} {{ n | type }}";
  const options = { filters: { type: (value) => typeof value } };
  assert.equal(render(template, { big: 3n, n: 3 }, options), "bigint bigint bigint number number");
});

test("class instances have no order, as their text would put 10 before 9", () => {
  class Amount {
    constructor(digits) {
      this.toString = () => digits;
    }
  }
  const inputs = { a: new Amount("10"), b: new Amount("9") };
  for (const expression of ["a > b", "[a, b] | max", "[a, b] | sort"]) {
    assert.match(
      reasonOf(() => render(`{{ ${expression} }}`, inputs)),
      /a class instance has no order/,
    );
  }
});

test("an async iterator is an error, not an empty list", () => {
  const x = (async function* () {})();
  assert.match(
    reasonOf(() => render("{% for item in x %}{% endfor %}", { x })),
    /an async iterator/,
  );
});

test("NaN and null are neither less nor greater than anything", () => {
  const rows = [3, null, NaN, 1].map((score) => ({ score }));
  const inputs = { nan: NaN, rows, scores: [null, 3, NaN, 1] };
  const uses = {
    "{{ nan > 0.8 }} {{ nan <= 0.8 }} {{ nan == nan }} {{ nan != nan }} {{ not nan }}":
      "false false false true true",
    "{{ none < 18 }} {{ none >= 18 }} {{ none <= none }} {{ 'a' > none }}": "false false false false",
    "{{ rows | selectattr('score', 'lt', 2) | length }} {{ rows | selectattr('score', 'ge', 2) | length }}":
      "1 1",
    "{{ scores | min }} {{ scores | max }} {{ [2, none, 1] | sort }}": "1 3 [null,1,2]",
  };
  for (const [template, expected] of Object.entries(uses)) assert.equal(render(template, inputs), expected);
  assert.equal(render("{{ nan > 0.8 }} {{ not nan }}", inputs, { jinja2: true }), "False False");
});

test("a numeral from the inputs is not repeated", () => {
  for (const price of ["19.99", "5", " -1e3 ", "1,299.00"])
    for (const template of ["{{ price * 2 }}", "{{ 2 * price | trim }}"])
      assert.match(
        reasonOf(() => render(template, { price })),
        /\| float/,
      );
  assert.equal(render('{% set zero = "0" %}{{ zero * 2 }}{{ rule * 2 }}', { rule: "-" }), "00--");
  assert.equal(render("{{ price * 2 }}", { price: "5" }, { jinja2: true }), "55");
});

test("a Date compares with ISO text as JavaScript's instants do", () => {
  const prompts = open("{{ date == text }} {{ date < text }}");
  const dates = fc.date({ min: new Date("0001-01-02"), max: new Date("9999-12-30"), noInvalidDate: true });
  const offsets = fc.constantFrom("Z", "+00:00", "+05:45", "-11:00");
  const property = fc.property(dates, offsets, fc.constantFrom(-1, 0, 1), (written, offset, shift) => {
    const text = written.toISOString().replace("Z", offset);
    const date = new Date(Date.parse(text) + shift);
    assert.equal(prompts.render("t", { date, text }), `${shift === 0} ${shift < 0}`);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  for (const text of ["2023-02-29", "2024-13-01", "2024-03-01T25:00", "01/03/2024"])
    assert.match(
      reasonOf(() => prompts.render("t", { date: new Date(0), text })),
      /only with ISO text/,
    );
});

test("an instance that stands for nothing is not compared with a scalar, nor made a number", () => {
  for (const use of ["c == 'Ana'", "c != 1", "c | float(0)", "c | int(0)"])
    assert.match(
      reasonOf(() => render(`{{ ${use} }}`, { c: new Customer("Ana") })),
      /does not stand for/,
    );
  assert.equal(render("{{ c == none }} {{ c == c }}", { c: new Customer("Ana") }), "false true");
});

test("`.size` of a Set, a Map and a list", () => {
  const inputs = { set: new Set([1, 2]), map: new Map([["a", 1]]), shirt: new Map([["size", "M"]]), o: {} };
  assert.equal(
    render("{{ set.size }} {{ map.size if map.size }} {{ shirt.size }} {{ [1].size }}", inputs),
    "2 1 M 1",
  );
  assert.equal(render("{{ map['size'] is defined }} {{ o.size is defined }}", inputs), "false false");
  assert.equal(render("{{ size is defined }}", inputs.map), "false");
});

test("bytes, bodies and streams are errors that say what to do", () => {
  const kinds = [
    [/decode them/, Buffer.from("Hi"), new ArrayBuffer(2), new DataView(new ArrayBuffer(2))],
    [/await value.text/, new Blob(["Hi"]), new Response("Hi")],
    [/read it before/, new ReadableStream(), Readable.from(["Hi"]), new WeakMap()],
  ];
  for (const [advice, ...values] of kinds)
    for (const x of values)
      for (const use of ["x", "x ~ ''", "x | trim", "[x]", "{'a': x} | tojson", "content_tag('a', x)"])
        assert.match(
          reasonOf(() => render(`{{ ${use} }}`, { x })),
          advice,
          use,
        );
  assert.match(
    reasonOf(() => render("{% for c in x %}{% endfor %}", { x: new ReadableStream() })),
    /read it/,
  );
  assert.equal(render("{{ x.toString() }} {{ x | length }}", { x: Buffer.from("Hi") }), "Hi 2");
});

test("a RegExp prints, and is no text to search for", () => {
  const inputs = { s: "a1", digits: /\d/g };
  assert.equal(render("{{ digits }}", inputs), "/\\d/g");
  for (const use of [
    "s | replace(digits, '')",
    "s.replace(digits, '')",
    "s.split(digits)",
    "s | split(digits)",
    "digits in s",
    "[digits]",
  ])
    assert.match(
      reasonOf(() => render(`{{ ${use} }}`, inputs)),
      /got a RegExp/,
      use,
    );
});

test("an Error in JSON, a boxed string, and a plain object with its own toString", () => {
  const error = Object.assign(new RangeError("too far"), { request: "SECRET" });
  assertPrints([error], '[{"name":"RangeError","message":"too far"}]');
  assertPrints(error, "RangeError: too far");
  assertPrints(new String("Hi"), "Hi");
  assertPrints([new String("Hi")], '["Hi"]');
  assertPrints({ toString: () => "$5" }, "$5");
  assertPrints({ toString: "text" }, '{"toString":"text"}');
});

test("`default` covers the whole path", () => {
  const template =
    '{{ user.name | default("a") }}{{ user.tags[0].id | d("b") }}{{ user[key].x | default("c") }}';
  for (const user of [undefined, null, {}, { tags: [] }, { tags: [null] }])
    assert.equal(render(template, { user, key: "k" }), "abc");
  assert.match(
    reasonOf(() => render("{{ user[key] | default(1) }}")),
    /`key` is missing/,
  );
  assert.match(
    reasonOf(() => render("{{ user.name | default(1) }}", {}, { jinja2: true })),
    /`user` is missing/,
  );
});

test("a plain object lists as its own toJSON", () => {
  const x = { name: "Bo", hash: "SECRET", toJSON: () => ({ name: "Bo" }) };
  assert.equal(
    render("{{ x.items() }} {{ x | length }} {{ dict(x) }}", { x }),
    '[["name","Bo"]] 1 {"name":"Bo"}',
  );
});

test("numerals that came as strings are ordered as numbers, and are not joined by `+`", () => {
  const rows = ["100", "9", "19.99", null].map((price) => ({ group: "a", price }));
  const inputs = {
    price: "19.99",
    tax: "3",
    code: "007",
    rows,
    texts: ["9", "10", "a"],
    gaps: ["10", "", "9"],
  };
  const uses = {
    "{{ price > tax }} {{ price > '3' }} {{ '19.99' > '3' }}": "true true false",
    "{{ rows | sort(attribute='price') | join(' ', 'price') }}": " 9 19.99 100",
    "{{ rows | sort(attribute='group,price') | join(' ', 'price') }}": " 9 19.99 100",
    "{{ (rows | max(attribute='price')).price }} {{ texts | sort | join(' ') }}": "100 10 9 a",
    "{{ {(tax): 1, (price): 2} | tojson(sort_keys=true) }}": '{"19.99":2,"3":1}',
    "{{ gaps | sort | join(',') }} {{ gaps | max }}": ",9,10 10",
    "{{ price ~ tax }} {{ price + '0' }} {{ tax + code }}": "19.993 19.990 3007",
  };
  for (const [template, expected] of Object.entries(uses))
    assert.equal(render(template, inputs), expected, template);
  for (const template of ["{{ price + tax }}", "{% set total = price + tax + tax %}"])
    assert.throws(() => render(template, inputs), /would be joined, not added.*\| float/);
  assert.equal(render("{{ price + tax }} {{ price > tax }}", inputs, { jinja2: true }), "19.993 False");
});

test("a module inside a list is not printed", () => {
  const prompts = createPrompts({ "t.j2": '{% import "m" as m %}{{ [m] }}', "_m.j2": "" });
  assert.throws(() => prompts.render("t"), /a module cannot be printed/);
});
