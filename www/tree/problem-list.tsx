import { baseName, fileOf } from "../files.js";
import { Icon } from "../widgets/icons.js";
import type { Problem } from "../state/problems.js";
import { jumpTo, selectFile } from "../state/selection.js";

const MOST_SHOWN = 100;

export function ProblemList({
  problems,
  label,
  ofTree,
}: {
  problems: Problem[];
  label: string;
  ofTree?: true;
}) {
  return (
    <ul class="problems" aria-label={label} hidden={problems.length === 0}>
      {problems.slice(0, MOST_SHOWN).map((problem) => (
        <li>
          <button onClick={() => (ofTree ? selectFile : jumpTo)(problem.file, problem)}>
            <Icon name={problem.severity} />
            <span>
              <span class="place">{`${ofTree ? baseName(fileOf(problem.file).path) : "Line"} ${problem.line}`}</span>
              {problem.message}
              {!ofTree && problem.suggestion && <span class="suggestion">{problem.suggestion}</span>}
            </span>
          </button>
        </li>
      ))}
      {problems.length > MOST_SHOWN && <li class="empty">and {problems.length - MOST_SHOWN} more</li>}
    </ul>
  );
}
