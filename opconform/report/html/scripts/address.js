// Fragments: #view, #view/name, and either with ?filter=value. A filter is repeated for several values.

// A value of `query` is a text or a list of texts.
function address(view, name = "", query = {}) {
  const path = name && `/${name.split("/").map(encodeURIComponent).join("/")}`;
  const pairs = Object.entries(query).flatMap(([key, each]) => [each].flat().map((value) => [key, value]));
  const search = String(new URLSearchParams(pairs.filter(([, value]) => value)));
  return `#${view}${path}${search && `?${search}`}`;
}

// Each value of its `query` is a list.
function currentAddress() {
  const [, view, name, search] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/s);
  const given = new URLSearchParams(search);
  const query = Object.fromEntries([...given.keys()].map((key) => [key, given.getAll(key).filter(Boolean)]));
  return { view: view || "overview", name: decoded(name), query };
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

// Changes the address's filters, without adding to the history.
function replaceQuery(query) {
  const { view, name } = currentAddress();
  history.replaceState(history.state, "", address(view, name, query));
  arrive();
}

function opLink(op, query) {
  return report.families.has(op) ? h("a", { href: address("op", op, query) }, op) : op;
}

function findingsLink(text, query) {
  return h("a", { href: address("findings", "", query) }, text);
}

// A rule's link or source is text, unless it is a web address.
function webLink(text) {
  return /^https?:\/\/[^\s\\]+$/i.test(text)
    ? h("a", { href: text, rel: "noopener noreferrer" }, text)
    : text;
}
