// Loops that would never end, each of which repeats one kind of work on one subject.

const words = (text) => text.trim().split(/\s+/);
const lines = (text) => text.trim().split(/\s*\n\s*/);

// In the tables, `v` is the subject, and `w` is an equal but separate value.

const FILTERS = {
  text: words(`capitalize center(80) content_tag("p") escape first forceescape format humanize indent last
    length lines list lower pprint replace("a","bc") reverse safe split squish string strip_tags striptags title
    tojson trim truncate(9) truncate_tokens(2) truncate_words(999999) upper urlencode word_wrap(9) wordcount
    wordwrap(9) bool
    default("a") float(0) int(0) sort unique max`),
  list: words(`batch(2) chain(w) count first join(",") last list map("upper") max min pprint reject("none")
    reverse select slice(2) sort string to_sentence tojson tojson(indent=2) unique zip(w)`),
  rows: words(`groupby("name") map(attribute="id") rejectattr("id") selectattr("id","odd")
    sort(attribute="name") sum(attribute="id") unique(attribute="name") pprint tojson`),
  mapping: words(`attr("a") dictsort items length list pprint tojson urlencode xmlattr`),
  number: words(`abs filesizeformat float int number_to_currency number_to_human number_to_human_size
    number_to_percentage number_with_delimiter pluralize("query") round(2) string`),
};

/** Filters that are only another name for one above. */
export const ALIASES = ["d", "e"];

const METHODS = {
  text: words(`casefold() center(80) count("a") endswith("z") find("#") format() isalpha() islower() join("ab")
    partition("#") replace("a","") rfind("#") rsplit() split("a") splitlines() startswith(w) strip("a")
    swapcase() title() zfill(80)`),
  list: words(`copy() count("#") index(w[-1])`),
  mapping: words(`copy() get("#") items() keys() values()`),
};

const OPERATIONS = {
  text: lines(`v ~ w
    v + w
    v * 2
    v == w
    v < w
    "#" in v
    v[-1]
    v[1:-1]
    v[::-1]
    (v ~ "a")[-2:]
    "%s" % v
    "{:>9}".format(v)
    {(v): 1}
    v is blank
    v is lower
    echo(v)
    same(v)
    render("part", v=v)`),
  list: lines(`v + w
    v * 2
    v == w
    v < w
    "#" in v
    v[1:]
    echo(v)
    echo(v | list)
    cycler(*v)`),
  rows: ["v == w", "w[-1] in v"],
  mapping: ["v == w", '"#" in v', "dict(v)", "namespace(v)", "echo(v.copy())"],
  number: lines(`v + v - 1
    v * v / 3
    v // 7 % 5
    v ** 2
    -v < v
    v ~ v
    "%.9f" % v
    v is divisibleby(3)
    range(9) | list
    echo(v)`),
  date: lines(`v.at
    v.at ~ ''
    v.at[:4]
    v.at < w.at
    v | tojson
    v.at | date
    v.at | date("%c %V")
    v.at | date(timezone="Europe/Berlin")`),
  instance: ["v.field", "v.getter", "v.method()", "v ~ ''", "v == w", "[v, w] | unique", "v.url ~ ''"],
};

const STATEMENTS = {
  text: lines(`{{ v }}
    {% set s %}a{{ v }}{% endset %}
    {% filter upper %}{{ v }}{% endfilter %}
    {% set ns.s = ns.s ~ v %}
    {% set ns.s = v ~ ns.s %}{% set x = ns.s[1] %}
    {% for c in v %}{% endfor %}`),
  list: ["{% for x in v if not x %}{% endfor %}", "{% do made.extend(v) %}"],
  number: lines(`{% if v %}{% endif %}
    {% with a = v %}{% endwith %}
    {% set x = loop.cycle(1, 2) ~ loop.changed(v) %}
    {% do made.append(v) %}
    {% do made.insert(0, v) %}
    {% do table.update({i ~ "." ~ j: v}) %}
    {% set ns.s = [ns.s, ns.s] %}{% set ns.t = [ns.t, ns.t] %}{% set x = ns.s == ns.t %}
    {% macro m() %}{% endmacro %}
    {% call wrap() %}{% endcall %}
    {% include "part" %}
    {% include "pa" ~ "rt" %}
    {% include "none" ignore missing %}
    {% include "child" %}
    {% import "library" as library %}
    {% from "library" import m with context %}`),
};

/** The variants in which a subject comes. Those that hold no text come in one. */
const variantsOf = (subject) =>
  ["number", "date", "instance"].includes(subject)
    ? [{ size: "short", language: "ascii" }]
    : ["short", "long"].flatMap((size) => ["ascii", "other"].map((language) => ({ size, language })));

function listOf(table, expressionOf, bodyOf = (work) => `{% set x = ${work} %}`) {
  return Object.entries(table).flatMap(([subject, entries]) =>
    entries.map(expressionOf).flatMap((work) =>
      variantsOf(subject).map(({ size, language }) => {
        const id = `${work} on ${size} ${language} ${subject}`;
        return { id, body: bodyOf(work), subject, size, language };
      }),
    ),
  );
}

const itself = (value) => value;

export const RUNAWAYS = [
  ...listOf(FILTERS, (filter) => `v | ${filter}`),
  ...listOf(METHODS, (method) => `v.${method}`),
  ...listOf(OPERATIONS, itself),
  ...listOf(STATEMENTS, itself, itself),
];

export const COVERED_FILTERS = [...Object.values(FILTERS).flat(), "date"].map((call) => call.split("(")[0]);

export const treeOf = (body) => ({
  "main.jinja": `{% macro same(x) %}{{ x }}{% endmacro %}{% macro wrap() %}{{ caller() }}{% endmacro %}
{% set ns = namespace(s="", t="") %}{% set made = [] %}{% set table = {} %}
{% for i in range(99999) %}{% for j in range(99999) %}${body}{% endfor %}{% endfor %}`,
  "_part.jinja": "{% if v %}{% endif %}",
  "_library.jinja": "{% macro m() %}{% endmacro %}",
  "_base.jinja": "{% block a %}{% endblock %}",
  "_child.jinja": '{% extends "base" %}{% block a %}{{ super() }}{% endblock %}',
});
