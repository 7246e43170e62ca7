/** The text of the game, in CodeMirror. */

import { defaultKeymap, history, historyKeymap, insertNewlineKeepIndent } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { failureNotice } from "./dom";
import type { Failure, Place } from "./protocol";

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: [tags.number, tags.atom], color: "var(--second)" },
  { tag: tags.propertyName, color: "var(--first)" },
]);

/** Wrapping would garble a table or a tree, whose meaning is in its columns. */
function wrapping(text: string): Extension {
  return /^(matrix|tree) *= *'''/m.test(text) || !text.includes("=") ? [] : EditorView.lineWrapping;
}

export class Editor {
  private readonly view: EditorView;
  private readonly wrap = new Compartment();

  constructor(
    parent: HTMLElement,
    private readonly onChange: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Shows another game, with a history of its own. */
  open(text: string): void {
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      keymap.of([{ key: "Enter", run: insertNewlineKeepIndent }, ...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(colours),
      this.wrap.of(wrapping(text)),
      EditorView.contentAttributes.of({ "aria-label": "The game, as text" }),
      // A dropped file is opened by the page, not pasted in.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorState.transactionExtender.of(({ docChanged, newDoc }) =>
        docChanged ? { effects: this.wrap.reconfigure(wrapping(newDoc.toString())) } : null,
      ),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.onChange(state.doc.toString());
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** Changes the text in a step that can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  /** Underlines the place of a failure, or clears the mark. */
  mark(failure?: Failure): void {
    const diagnostics: Diagnostic[] = [];
    if (failure?.range) {
      const from = this.offset(failure.range[0]);
      const to = this.offset(failure.range[1]);
      const renderMessage = (): Node => failureNotice(failure);
      diagnostics.push({ from, to, severity: "error", message: failure.message, renderMessage });
    }
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(place: Place): void {
    this.view.dispatch({ selection: { anchor: this.offset(place) }, scrollIntoView: true });
    this.view.focus();
  }

  private offset([lineNumber, column]: Place): number {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(lineNumber, doc.lines));
    return (
      line.from +
      Array.from(line.text)
        .slice(0, column - 1)
        .join("").length
    );
  }
}
