// Mongoose and Sequelize each skip the app's own `toJSON` in one place, and so would show the fields that it hides.

type Fields = Record<PropertyKey, unknown>;

interface Serializable {
  toJSON(): unknown;
}

interface MongooseNestedPath extends Serializable {
  /** The state of the document that it is part of. */
  $__: { getters: Record<string, unknown>; [symbol: symbol]: Serializable };
}

interface SequelizeModel extends Serializable {
  dataValues: Fields;
  _options: { includeNames?: string[] };
  get(...parameters: unknown[]): unknown;
}

/** What `toJSON` gives, with no more in it than the app's own `toJSON` methods show. */
export function serialized(object: Serializable): unknown {
  if (Object.hasOwn(object, "$__isNested")) return partOfDocument(object as MongooseNestedPath);
  return isModel(object) ? withIncludedModels(object) : object.toJSON();
}

/** A nested path such as `user.auth` has no schema on which to hide a field, so its document's `toJSON` decides. */
function partOfDocument(nested: MongooseNestedPath): unknown {
  const state = nested.$__;
  const path = Object.keys(state.getters).find((path) => state.getters[path] === nested);
  const scope = Object.getOwnPropertySymbols(state).find((key) => key.description?.endsWith("#scope"));
  if (path === undefined || scope === undefined) throw new Error("this Mongoose path has no document");
  const shown = path.split(".").reduce((json, key) => Object(json)[key], state[scope]!.toJSON());
  // A path that is hidden whole was asked for by name, as `user.passwordHash` can be.
  return shown ?? nested.toJSON();
}

function isModel(value: unknown): value is SequelizeModel {
  return Object.hasOwn(Object(value), "dataValues") && Object.hasOwn(value as object, "_options");
}

/** A model's `toJSON` reads each included one with `get({ plain: true })`, which for that call gives its `toJSON`. */
function withIncludedModels(model: SequelizeModel): unknown {
  const included = (model._options.includeNames ?? [])
    .flatMap((name) => model.dataValues[name])
    .filter(isModel);
  const shown = included.map(serialized);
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
