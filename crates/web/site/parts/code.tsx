import { indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { indentUnit, StreamLanguage } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { type Extension, Prec } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Kind, Problem } from "../types.ts";

const assembler = StreamLanguage.define({
  languageData: { commentTokens: { line: ";" } },
  token(stream) {
    if (stream.eatSpace()) return null;
    const isFirst = /^\s*([\w.]+:\s*)?$/.test(stream.string.slice(0, stream.pos));
    if (stream.match(/^;.*/)) return "comment";
    if (stream.match(/^"[^"]*"/)) return "string";
    if (stream.match(/^[\w.]+:/)) return "labelName";
    if (stream.match(/^\d[\w.]*/)) return "number";
    if (stream.match(/^[\w.]+/)) return isFirst ? "keyword" : null;
    stream.next();
    return null;
  },
});

const LANGUAGES: Partial<Record<Kind, Extension>> = {
  python: [python(), indentUnit.of("    ")],
  js: javascript(),
  asm: [assembler, indentUnit.of("    ")],
};

const LOOK = EditorView.theme({
  "&": { height: "100%", backgroundColor: "var(--deep)", fontSize: "14px" },
  ".cm-gutters": { backgroundColor: "var(--deep)" },
  ".cm-scroller": { fontFamily: "var(--monospace)" },
  ".cm-diagnostic": { maxWidth: "60ch" },
});

type Props = {
  file: string;
  kind: Kind;
  /** Only the first counts; a new `key` starts again from another. */
  text: string;
  problems: Problem[];
  onChange: (text: string) => void;
  onRun: () => void;
};

export function Code(props: Props) {
  const [host, view, latest] = [useRef<HTMLDivElement>(null), useRef<EditorView>(), useRef(props)];
  latest.current = props;
  useLayoutEffect(() => {
    // In a shadow root CodeMirror adopts its styles, which a strict security policy allows. Elsewhere it inlines them.
    const root = host.current?.attachShadow({ mode: "open" });
    const run = () => {
      latest.current.onRun();
      return true;
    };
    view.current = new EditorView({
      doc: latest.current.text,
      parent: root,
      root,
      extensions: [
        basicSetup,
        Prec.highest([LOOK, keymap.of([{ key: "Mod-Enter", run }])]),
        keymap.of([indentWithTab]),
        oneDark,
        EditorView.lineWrapping,
        lintGutter(),
        LANGUAGES[latest.current.kind] ?? [],
        EditorView.contentAttributes.of({ "aria-label": "Your bot's code" }),
        EditorView.updateListener.of(
          (update) => update.docChanged && latest.current.onChange(update.state.doc.toString()),
        ),
      ],
    });
    return () => view.current?.destroy();
  }, []);
  useEffect(() => view.current && mark(view.current, props.file, props.problems), [props.problems]);
  return <div class="code" ref={host} />;
}

function mark(view: EditorView, file: string, problems: Problem[]): void {
  const { doc } = view.state;
  const diagnostics = problems.flatMap(byLine).flatMap(({ file: itsFile, line, message }): Diagnostic[] => {
    if (!itsFile?.endsWith(file) || !line || line > doc.lines) return [];
    const { from, to, text } = doc.line(line);
    return [{ from: from + text.length - text.trimStart().length, to, severity: "error", message }];
  });
  const effects =
    diagnostics[0] && EditorView.scrollIntoView(diagnostics[0].from, { y: "nearest", yMargin: 60 });
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects });
}

/** A compiler lists all of its errors in one message. */
function byLine(problem: Problem): Problem[] {
  const errors = [...problem.message.matchAll(/^error: (.*)\n\s*--> (.*?):(\d+)/gm)];
  if (errors.length === 0) return [problem];
  return errors.map(([, message = "", file = "", line]) => ({
    ...problem,
    message,
    file,
    line: Number(line),
  }));
}
