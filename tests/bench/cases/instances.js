class Line {
  constructor(text) {
    this.product = text.words(3);
    this.quantity = text.number(1, 5);
    this.price = text.number(2, 200);
  }

  get total() {
    return this.quantity * this.price;
  }
}

class Order {
  constructor(text) {
    this.id = text.number(10_000, 99_999);
    this.customer = text.words(2);
    this.lines = text.list(10, () => new Line(text));
  }

  total() {
    return this.lines.reduce((sum, line) => sum + line.total, 0);
  }
}

class ReviewOrder {
  constructor(text) {
    this.order = new Order(text);
    this.complaint = text.paragraph(2);
  }
}

class ReviewRefund extends ReviewOrder {}

/** An instance that names its own prompt, and holds more instances. Only their fields are read. */
export function instance(text) {
  const prompt = (
    loop,
    end,
  ) => `Review order {{ order.id }} of {{ order.customer }}, who wrote: {{ complaint }}
${loop}
- {{ line.quantity }} x {{ line.product }} at {{ line.price }}
${end}
${text.instruction}`;
  const jinja = prompt("{% for line in order.lines %}", "{% endfor %}");
  const handlebars = prompt("{{#each order.lines as |line|}}", "{{/each}}");

  return {
    call: "renderInstance",
    templates: { "review_order.prompt.jinja": { jinja, handlebars, liquid: jinja } },
    instance: () => new ReviewOrder(text),
  };
}

/** The same, through getters and a method. */
export function getters(text) {
  const jinja = `Decide on a refund of {{ order.total() }} for {{ order.customer }}, who wrote: {{ complaint }}
{% for line in order.lines %}
- {{ line.product }}: {{ line.total }}
{% endfor %}
${text.instruction}`;

  const peers = ["@huggingface/jinja", "minijinja-js", "handlebars", "liquidjs", "dotprompt"];
  return {
    call: "renderInstance",
    cannot: Object.fromEntries(peers.map((peer) => [peer, "does not read a class's getters by default"])),
    templates: { "review_refund.prompt.jinja": { jinja } },
    instance: () => new ReviewRefund(text),
  };
}
