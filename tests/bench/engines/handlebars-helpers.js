/** What the Jinja engines have built in, and users of Handlebars write themselves. */
export const helpers = {
  capitalize: (text) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase(),
  default: (value, fallback) => value ?? fallback,
  equal: (left, right) => left === right,
  join: (items, separator) => items.join(separator),
  lower: (text) => text.toLowerCase(),
  ordinal: (index) => index + 1,
  replace: (text, from, to) => text.replaceAll(from, to),
  stringify: (value, { hash }) => JSON.stringify(value, null, hash.indent),
  trim: (text) => text.trim(),
  upper: (text) => text.toUpperCase(),
};
