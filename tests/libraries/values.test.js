// The values of the libraries that applications pass in. No test here connects to a database.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Decimal128, Long, ObjectId, UUID } from "bson";
import dayjs from "dayjs";
import Decimal from "decimal.js";
import { DateTime, Duration } from "luxon";
import mongoose from "mongoose";
import { DataTypes, Model, Sequelize } from "sequelize";

import { createPrompts } from "../../pkg/index.js";

const render = (template, inputs, options) =>
  createPrompts({ "t.j2": template }, options).render("t", inputs);

const withoutHash = ({ hash, ...shown }) => (assert.equal(hash, "SECRET"), shown);

function mongooseUser() {
  const toJSON = { transform: (_, fields) => withoutHash(fields) };
  const schema = new mongoose.Schema({ name: String, hash: String }, { _id: false, toJSON });
  return new (mongoose.model("User", schema))({ name: "Bo", hash: "SECRET" });
}

function sequelizeUser() {
  class User extends Model {
    toJSON = () => withoutHash(this.get());
  }
  const sequelize = new Sequelize({ dialect: "postgres" });
  User.init({ name: { type: DataTypes.STRING, primaryKey: true }, hash: DataTypes.STRING }, { sequelize });
  return User.build({ name: "Bo", hash: "SECRET" });
}

for (const [library, user] of Object.entries({ Mongoose: mongooseUser(), Sequelize: sequelizeUser() })) {
  test(`a ${library} object prints and lists as its toJSON`, () => {
    const uses = {
      "{{ user }}": '{"name":"Bo"}',
      "{{ user ~ '' }} {{ [user] | join }} {{ user | upper }}": '{"name":"Bo"} {"name":"Bo"} {"NAME":"BO"}',
      "{{ content_tag('u', user) }}": '<u>{"name":"Bo"}</u>',
      "{% for key, value in user.items() %}{{ key }}={{ value }}{% endfor %}": "name=Bo",
      "{% for key in user %}{{ key }}{% endfor %} {{ user | length }} {{ user.values() | join }}":
        "name 1 Bo",
      "{{ dict(user) }} {{ user | dictsort }} {{ user | urlencode }}":
        '{"name":"Bo"} [["name","Bo"]] name=Bo',
      "{{ user | pprint }} {{ '%s' % [user] }}": "{'name': 'Bo'} [{\"name\":\"Bo\"}]",
      "{{ user.name }} {{ user.hash }}": "Bo SECRET",
    };
    for (const [template, expected] of Object.entries(uses))
      assert.equal(render(template, { user }), expected);
    assert.equal(
      render("{{ user }} {{ user.keys() | join }}", { user }, { jinja2: true }),
      "{'name': 'Bo'} name",
    );
  });
}

test("a Mongoose nested path shows what its document's toJSON shows of it", () => {
  const transform = (_, fields) => {
    delete fields.auth.hash;
    delete fields.auth.totp.seed;
    delete fields.billing;
    return fields;
  };
  const auth = { provider: String, hash: String, totp: { digits: Number, seed: String } };
  const schema = new mongoose.Schema(
    { auth, billing: { plan: String } },
    { _id: false, toJSON: { transform } },
  );
  const user = new (mongoose.model("Account", schema))({
    auth: { provider: "sso", hash: "SECRET", totp: { digits: 6, seed: "SECRET" } },
    billing: { plan: "pro" },
  });
  const shown = '{"provider":"sso","totp":{"digits":6}}';
  const uses = {
    "{{ user.auth }}": shown,
    "{{ user.auth | tojson }}": shown,
    "{% for key in user %}{{ user[key] }}{% endfor %}": shown,
    "{{ user.auth.totp }} {{ user.auth.keys() | join(' ') }}": '{"digits":6} provider totp',
    "{{ user.billing }} {{ user.auth.totp.seed }}": '{"plan":"pro"} SECRET',
  };
  for (const [template, expected] of Object.entries(uses))
    assert.equal(render(template, { user }), expected, template);
});

test("a Mongoose subdocument shows what its document's toJSON shows of it", () => {
  const transform = (_, { profile, keys, notes }) => ({
    profile: { ...withoutHash(profile), card: withoutHash(profile.card) },
    keys: keys
      .filter(({ name }) => name !== "old")
      .map(withoutHash)
      .reverse(),
    notes: notes.map(withoutHash),
  });
  const fields = { name: String, hash: String };
  const profile = new mongoose.Schema({ ...fields, card: fields }, { _id: false });
  const schema = new mongoose.Schema(
    { profile, keys: [{ ...fields, _id: Number }], notes: [{ ...fields, _id: false }] },
    { toJSON: { transform } },
  );
  const named = (name) => ({ name, hash: "SECRET" });
  const user = new (mongoose.model("Owner", schema))({
    profile: { ...named("Bo"), card: named("Visa") },
    keys: ["a", "b", "old"].map((name, _id) => ({ ...named(name), _id })),
    notes: [named("n"), named("m")],
  });
  const uses = {
    "{{ user.profile }} {{ user.profile.card }}": '{"name":"Bo","card":{"name":"Visa"}} {"name":"Visa"}',
    "{{ user['keys'][0] }} {{ user['keys'][1] }}": '{"name":"a","_id":0} {"name":"b","_id":1}',
    "{{ user.notes }} {{ user.notes[1].items() | list }}": '[{"name":"n"},{"name":"m"}] [["name","m"]]',
  };
  for (const [template, expected] of Object.entries(uses))
    assert.equal(render(template, { user }), expected, template);
  assert.throws(() => render("{{ user['keys'][2] }}", { user }), /leaves this item out/);
});

test("an included Sequelize model shows what its own toJSON shows, and what its parent's keeps of that", () => {
  const sequelize = new Sequelize({ dialect: "postgres" });
  const options = { sequelize, timestamps: false };
  const name = { type: DataTypes.STRING, primaryKey: true };
  class Member extends Model {
    toJSON() {
      return withoutHash(super.toJSON());
    }
  }
  class Team extends Model {}
  class Company extends Model {
    toJSON() {
      const json = super.toJSON();
      delete json.team.lead.name;
      return { ...json, lead: this.team.lead.name.toUpperCase() };
    }
  }
  Member.init({ name, hash: DataTypes.STRING }, options);
  for (const model of [Team, Company]) model.init({ name: { ...name } }, options);
  const people = [Team.belongsTo(Member, { as: "lead" }), Team.hasMany(Member, { as: "members" })];
  const include = [{ association: Company.hasOne(Team, { as: "team" }), include: people }];
  const [lead, other] = ["Bo", "Al"].map((name) => ({ name, hash: "SECRET" }));
  const company = Company.build({ name: "c", team: { name: "t", lead, members: [other] } }, { include });

  assert.equal(render("{{ team }}", company), '{"name":"t","lead":{"name":"Bo"},"members":[{"name":"Al"}]}');
  assert.equal(
    render("{{ company }}", { company }),
    '{"name":"c","team":{"name":"t","lead":{},"members":[{"name":"Al"}]},"lead":"BO"}',
  );
  assert.equal(company.team.lead.get({ plain: true }).hash, "SECRET");
});

const NUMBERS = {
  "decimal.js": (digits) => new Decimal(digits),
  Decimal128: (digits) => Decimal128.fromString(digits),
  Long: (digits) => Long.fromString(digits),
};

for (const [name, make] of Object.entries(NUMBERS)) {
  test(`a ${name} compares, sorts and converts as its number`, () => {
    const rows = ["100", "9", "10", "9"].map((digits) => ({ group: 1, price: make(digits) }));
    const inputs = { zero: make("0"), ten: make("10"), rows, prices: rows.map(({ price }) => price) };
    const uses = {
      "{{ zero == 0 }} {{ ten != 10 }} {{ ten == prices[2] }} {{ ten in [10] }} {{ 9 in prices }}":
        "true false true true true",
      "{{ ten > 9.5 }} {{ 9 < ten }} {{ ten < prices[1] }}": "true true false",
      "{{ ten | float(0) / 4 }} {{ ten | int(0) }} {{ ten | round(1) }} {{ '%.1f' % ten }}": "2.5 10 10 10.0",
      "{{ prices | sort | join(' ') }}, {{ prices | min }}, {{ prices | unique | length }}":
        "9 9 10 100, 9, 3",
      "{{ rows | sort(attribute='group,price') | join(' ', 'price') }}": "9 9 10 100",
      "{{ rows | selectattr('price', 'gt', 9) | length }} {{ rows | groupby('price') | length }}": "2 3",
    };
    for (const [template, expected] of Object.entries(uses))
      assert.equal(render(template, inputs), expected, template);
    assert.equal(render("{{ not zero }} {{ not ten }} {{ zero is present }}", inputs), "true false true");
    assert.equal(render("{{ ten | float }} {{ ten | int }}", inputs, { jinja2: true }), "10.0 10");
    assert.throws(() => render("{{ ten * 2 }}", inputs), /\| float/);
    assert.throws(() => render("{{ ten > '9' }}", inputs), /cannot compare a number with a string/);
  });
}

test("a decimal's fraction, a zero's truth, and a Long's last digit", () => {
  const inputs = { a: new Decimal("10.5"), zero: new Decimal(0), long: Long.fromString("9007199254740993") };
  const template =
    "{{ a | float(0) }} {{ 1 if a else 0 }}{{ 1 if zero else 0 }} {{ long > 9007199254740992 }}";
  assert.equal(render(template, inputs), "10.5 10 true");
});

const INSTANTS = {
  Date: (iso) => new Date(iso),
  dayjs: (iso) => dayjs(iso),
  Luxon: (iso) => DateTime.fromISO(iso, { setZone: true }),
};

for (const [name, make] of Object.entries(INSTANTS)) {
  test(`a ${name} compares and sorts as its instant`, () => {
    const times = ["2024-03-02T00:30:00+09:00", "2024-03-01T16:00:00Z", "2024-02-29T23:00:00-05:00"];
    const rows = times.map((iso, id) => ({ id, group: 1, at: make(iso) }));
    const mixed = rows.map((row, id) => (id === 0 ? { ...row, at: times[0] } : row));
    const inputs = {
      rows,
      mixed,
      at: rows[0].at,
      date: new Date(times[0]),
      later: make("2024-03-01T15:30:00.001Z"),
    };
    const uses = {
      "{{ at == date }} {{ at == '2024-03-01T15:30:00Z' }} {{ at == later }} {{ at == 'soon' }}":
        "true true false false",
      "{{ at < '2024-03-02' }} {{ '2024-03-01T16:00+01:00' < at }} {{ at < later }}": "true true true",
      "{{ rows | sort(attribute='at') | join('', 'id') }} {{ rows | sort(attribute='group,at') | join('', 'id') }}":
        "201 201",
      "{{ mixed | sort(attribute='at') | join('', 'id') }} {{ (rows | max(attribute='at')).id }}": "201 1",
    };
    for (const [template, expected] of Object.entries(uses))
      assert.equal(render(template, inputs), expected, template);
    assert.throws(() => render("{{ at > 'March 1' }}", inputs), /only with ISO text/);
    assert.throws(() => render("{{ at > 5 }}", inputs), /cannot compare/);
  });
}

test("a decimal NaN has no order, and the first instant of 1970 is true", () => {
  const inputs = { nan: new Decimal(NaN), epoch: dayjs(0) };
  assert.equal(render("{{ nan > 1 }} {{ nan <= 1 }} {{ not epoch }}", inputs), "false false false");
});

test("durations are ordered by their length", () => {
  const [long, short] = [10, 9].map((seconds) => Duration.fromObject({ seconds }));
  assert.equal(render("{{ long > short }}", { long, short }), "true");
});

for (const [Id, text] of [
  [ObjectId, "507f1f77bcf86cd799439011"],
  [ObjectId, "507011770008600799439e11"],
  [UUID, "5306c858-949e-499b-96e0-69aef9311379"],
]) {
  test(`the ${Id.name} ${text} equals its text, and finds it as a key`, () => {
    const inputs = { id: new Id(text), text, ids: new Set([text]), object: { [text]: "a" } };
    Object.assign(inputs, { byText: new Map([[text, "b"]]), byId: new Map([[new Id(text), "c"]]) });
    const template =
      "{{ id == text }} {{ id in ids }} {{ id in object }} {{ object[id] }}{{ byText[id] }}{{ byId[id] }}{{ byId[text] }}";
    assert.equal(render(`${template}{{ {(text): "d"}[id] }}`, inputs), "true true true abccd");
  });
}

test("`date` prints dayjs's and Luxon's values, and refuses an invalid one", () => {
  const iso = "2027-03-04T23:30:00Z";
  const print = (at) => render('{{ at | date("%F %R", timezone="Europe/Berlin") }}', { at });
  for (const at of [dayjs(iso), DateTime.fromISO(iso, { zone: "Asia/Tokyo" })])
    assert.equal(print(at), "2027-03-05 00:30");
  for (const at of [dayjs("soon"), DateTime.fromISO("soon"), Duration.fromMillis(5)])
    assert.throws(() => print(at), /not a Date or ISO text/);
});
