// A Sequelize model's `toJSON` skips those of included models, and so shows the fields they hide.

interface Model {
  dataValues: Record<string, unknown>;
  _options: { includeNames?: string[] };
  get(...parameters: unknown[]): unknown;
  toJSON(): unknown;
}

export function isModel(value: unknown): value is Model {
  return Object.hasOwn(Object(value), "dataValues") && Object.hasOwn(value as object, "_options");
}

/**
 * `toJSON` reads included models with `get({ plain: true })`, so that gives their `toJSON` here.
 */
export function shownByModel(model: Model): unknown {
  const included = (model._options.includeNames ?? [])
    .flatMap((name) => model.dataValues[name])
    .filter(isModel);
  const shown = included.map(shownByModel);
  for (const [index, child] of included.entries()) {
    const { get } = child;
    child.get = (...parameters) =>
      Object(parameters[0]).plain ? shown[index] : get.apply(child, parameters);
  }
  try {
    return model.toJSON();
  } finally {
    for (const child of included) Reflect.deleteProperty(child, "get");
  }
}
