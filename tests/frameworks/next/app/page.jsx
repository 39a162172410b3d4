"use client";

import * as promptree from "promptree";
import { useEffect, useState } from "react";
import { runSuite } from "../suite.js";

const prompts = promptree.createPrompts({ "greet.jinja": "Hi {{ name }}" });

export default function Page() {
  const [report, setReport] = useState();
  useEffect(() => setReport(JSON.stringify(runSuite(promptree))), []);
  return (
    <main>
      <h1>{prompts.render("greet", { name: "Zoë" })}</h1>
      {report && <output>{report}</output>}
    </main>
  );
}
