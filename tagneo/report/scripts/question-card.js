// The words of a question, its evidence and its answers.

import { tagAddress, viewId } from "./addresses.js";
import { counted, isolated } from "./text.js";

const inQuotes = (name) => `“${isolated(name)}”`;

/** For each kind: the question, and each answer as [mark, key, label]. */
const WORDING = {
  duplicate: (tag, other) => [
    `Are ${other} and ${tag} the same tag?`,
    ["yes", "y", `Yes, keep ${other}`],
    ["swap", "k", `Yes, keep ${tag}`],
    ["no", "n", "No, they differ"],
  ],
  link: (tag, other) => [
    `Does ${tag} belong under ${other}?`,
    ["yes", "y", "Yes, keep it there"],
    ["no", "n", "No, it does not"],
  ],
  missing: (tag) => [
    `Should this article have the tag ${tag}?`,
    ["yes", "y", "Yes, add it"],
    ["no", "n", "No, leave it off"],
  ],
  match: (tag, other) => [
    `Do ${tag} and ${other} mean the same?`,
    ["yes", "y", "Yes, the same"],
    ["no", "n", "No, they differ"],
  ],
};

export function wordingOf({ kind, tag, other }) {
  const [asked, ...answers] = WORDING[kind](inQuotes(tag), inQuotes(other));
  return { asked, answers };
}

/** A new element. Its content is text or other elements, never markup. */
export function element(name, properties, ...content) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...content.filter(Boolean));
  return made;
}

/** The elements of a question's card. `evidence` holds tags and articles by portal and name. */
export function cardOf(question, evidence) {
  const { kind, portal, tag, other, otherPortal, id, confidence, reason } = question;
  const describeTag = (owner, name) =>
    tagEvidence(owner, name, evidence.tags.get(`${owner}\n${name}`), kind === "match");
  const sides = [
    describeTag(portal, tag),
    id
      ? articleEvidence(evidence.articles.get(`${portal}\n${id}`))
      : describeTag(otherPortal || portal, other),
  ];
  if (kind === "duplicate" || kind === "missing") sides.reverse();
  const why = `${Math.round(confidence * 100)}% confidence: ${kind === "missing" ? "the tag is " : ""}${reason}.`;
  return [
    element("h3", {}, wordingOf(question).asked),
    remark(why),
    element("div", { className: "sides" }, ...sides),
  ];
}

function tagEvidence(portal, name, [articles, days, companions, headlines], withPortal) {
  const view = viewId(portal);
  const hasPages = document.getElementById(view)?.dataset.view; // a weekly edition has none
  const title = hasPages
    ? element("a", { href: tagAddress(view, name) }, name)
    : element("bdi", {}, name);
  const period = days && [...new Set(days.map((day) => dateOf(day, false)))].join(" to ");
  const use = [withPortal && `In ${isolated(portal)}`, counted(articles, "article"), period];
  return element(
    "div",
    {},
    element("h4", {}, title),
    remark(use.filter(Boolean).join(" · ")),
    companions.length && remark(`Used with: ${companions.map(isolated).join(" · ")}`),
    element("ul", {}, ...headlines.map((headline) => element("li", { dir: "auto" }, headline))),
  );
}

function articleEvidence([day, title, address, tags]) {
  const headline = address ? element("a", { href: address, target: "_blank" }, title) : title;
  return element(
    "div",
    {},
    element("p", { className: "headline", dir: "auto" }, headline),
    day && remark(dateOf(day, true)),
    remark(tags.length ? `Its tags: ${tags.map(isolated).join(" · ")}` : "It has no tags."),
  );
}

function remark(text) {
  return element("p", { className: "note" }, text);
}

function dateOf(day, withDay) {
  const format = { day: withDay ? "numeric" : undefined, month: "short", year: "numeric" };
  return new Date(day).toLocaleDateString("en-GB", { ...format, timeZone: "UTC" });
}
