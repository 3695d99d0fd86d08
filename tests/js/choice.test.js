import assert from "node:assert/strict";
import { test } from "node:test";
import { Choice } from "../../static/js/gist/choice.js";
import { EditHistory } from "../../static/js/gist/edit_history.js";
import { Sentence } from "../../static/js/gist/sentence.js";

const SCORES = [0.2, 0.9, 0.4, 0.7];
const spanOf = (index) => [10 * index, 10 * index + 10];
const spansOf = (...indexes) => indexes.map(spanOf);

// Four sentences of ten characters, of which the model proposes those at indexes 1 and 3.
function openJudgment({ spans = spansOf(1, 3), isBlind = false } = {}) {
  const scores = isBlind ? undefined : SCORES;
  const element = { textContent: "甲乙丙丁戊己庚辛壬。" };
  const sentences = SCORES.map((_, index) => new Sentence(element, index, [spanOf(index)], scores?.[index]));
  return [new Choice(sentences, { spans, scores, threshold: 0.5 }), sentences];
}

test("it starts as the proposal, with nothing edited", () => {
  const [choice, sentences] = openJudgment();
  assert.deepEqual(choice.spans, spansOf(1, 3));
  assert.deepEqual(
    sentences.map((one) => choice.wasProposed(one)),
    [false, true, false, true],
  );
  assert.ok(!sentences.some((one) => choice.isEdited(one)));
  assert.equal(choice.isChanged, false);
});

test("a stored answer wins over the proposal", () => {
  const [choice, sentences] = openJudgment({ spans: [[2, 6], spanOf(1)] });
  assert.deepEqual(choice.spans, [[2, 6], spanOf(1)]);
  assert.deepEqual(
    sentences.map((one) => choice.isEdited(one)),
    [true, false, false, true],
  );
});

test("a blind judgment starts empty, and cannot be made longer by rank", () => {
  const [choice] = openJudgment({ spans: [], isBlind: true });
  assert.deepEqual(choice.spans, []);
  assert.equal(choice.nextToResize(1), undefined);
});

test("a paragraph is taken whole, and struck out only once it is whole", () => {
  const [choice, [first, second]] = openJudgment();
  choice.toggleAll([first, second]);
  assert.deepEqual(choice.spans, spansOf(0, 1, 3));
  choice.toggleAll([first, second]);
  assert.deepEqual(choice.spans, spansOf(3));
});

test("a drag inside the gist cuts words out, and any other drag adds them", () => {
  const [choice, [first, second]] = openJudgment();
  choice.drag([[second, [2, 5]]]);
  assert.equal(choice.spans.join(" "), "10,12 15,20 30,40");
  choice.drag([
    [first, [8, 10]],
    [second, [0, 3]],
  ]);
  assert.equal(choice.spans.join(" "), "8,10 10,13 15,20 30,40");
});

test("longer and shorter follow the ranking, and pass over edited sentences", () => {
  const [choice, sentences] = openJudgment();
  choice.toggle(sentences[3]);
  assert.equal(choice.resize(1), sentences[2]);
  assert.deepEqual(choice.spans, spansOf(1, 2));
  assert.deepEqual([choice.resize(-1), choice.resize(-1)], [sentences[2], sentences[1]]);
  assert.deepEqual(choice.spans, []);
  assert.equal(choice.nextToResize(-1), undefined);
});

test("undo goes back one change at a time, and stops at the start", () => {
  const [choice, sentences] = openJudgment();
  const wording = { state: null, setState: (state) => (wording.state = state) };
  const edits = new EditHistory(choice, wording);
  const shown = () => [choice.spans, wording.state];
  choice.toggle(sentences[0]);
  edits.record();
  edits.record();
  choice.resize(1);
  wording.setState("甲說");
  edits.record();
  edits.undo();
  assert.deepEqual(shown(), [spansOf(0, 1, 3), null]);
  edits.redo();
  edits.discard();
  assert.deepEqual(shown(), [spansOf(1, 3), null]);
  edits.undo();
  assert.deepEqual(shown(), [spansOf(0, 1, 2, 3), "甲說"]);
  for (let presses = 0; presses < 3; presses++) edits.undo();
  assert.deepEqual([...shown(), edits.canUndo], [spansOf(1, 3), null, false]);
});

test("a draft in the browser's stored form is restored", () => {
  const [choice] = openJudgment();
  choice.state = JSON.parse('{"taken": 1, "edits": {"0": [[3, 7]]}}');
  assert.deepEqual(choice.spans, [[3, 7], spanOf(1)]);
});

test("spans count stored code points, across a line break that is not shown", () => {
  // The stored text is "𠀋乙\n  丙丁".
  const sentence = new Sentence({ textContent: "𠀋乙丙丁" }, 0, [
    [0, 2],
    [5, 7],
  ]);
  const choice = new Choice([sentence], { spans: [] });
  choice.drag([[sentence, [1, 3]]]);
  assert.deepEqual(choice.spans, [[1, 6]]);
  assert.deepEqual(sentence.rangesOf(choice.spans), [[1, 3]]);
});

test("taking an offered gist drops every edit", () => {
  const [choice, sentences] = openJudgment();
  choice.toggle(sentences[0]);
  choice.take(spansOf(2));
  assert.deepEqual(choice.spans, spansOf(2));
  choice.take(spansOf(1, 3));
  assert.ok(!sentences.some((one) => choice.isEdited(one)));
});

test("a passage's edges move by a sentence, and stop at its last one and at the text's end", () => {
  const [choice, sentences] = openJudgment({ spans: spansOf(1) });
  const moves = [
    ["end", 1, [1, 2]],
    ["start", -1, [0, 1, 2]],
    ["start", -1, [0, 1, 2]],
    ["start", 1, [1, 2]],
    ["end", -1, [1]],
    ["end", -1, [1]],
  ];
  let at = sentences[3];
  for (const [edge, step, chosen] of moves) {
    at = choice.moveEdge(at, edge, step);
    assert.deepEqual(choice.spans, spansOf(...chosen));
  }
});
