"""Cut examples/wordnet from WordNet 3.0, as Debian's wordnet-base installs it.

    python examples/cut_wordnet.py /usr/share/wordnet examples/wordnet

The same nouns become two KBs: `taxonomy` follows the hypernyms, and `topics` the lexicographers' flat files. Each KB
and the pool of glosses lacks its own random tenth, so some glosses have no right entity.
"""

import random
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TOPICS = (
    "general act animal artifact attribute body cognition communication event feeling food group location motive "
    "object person phenomenon plant possession process quantity relation shape state substance time"
)
FEATURED = ["apple", "bass", "crane", "java", "mercury", "mouse", "turkey"]
AMBIGUOUS_NAMES, UNAMBIGUOUS_NAMES, SMALLEST_CATEGORY = 450, 2600, 25


@dataclass
class Synset:
    names: list[str]
    topic: str
    parents: list[str]
    gloss: str


def read_nouns(folder):
    synsets = {}
    for line in (folder / "data.noun").read_text().splitlines():
        if not line.startswith(" "):
            head, gloss = line.split(" | ", 1)
            offset, topic, _, count, *rest = head.split()
            names = [name.replace("_", " ") for name in rest[: 2 * int(count, 16) : 2]]
            parents = [rest[at + 1] for at, field in enumerate(rest) if field in ("@", "@i")]
            synsets[offset] = Synset(names, TOPICS.split()[int(topic) - 3], parents, gloss.split('; "')[0].strip())
    return synsets


def choose_titles(synsets, rng):
    """Each chosen synset, with the name that chose it."""
    senses = defaultdict(set)
    for offset, synset in synsets.items():
        for name in synset.names:
            senses[name.lower()].add(offset)
    words = sorted(name for name in senses if name.isalpha() and len(name) > 3)
    several = [name for name in words if 2 <= len({synsets[at].topic for at in senses[name]}) == len(senses[name])]
    single = [name for name in words if len(senses[name]) == 1]
    chosen = rng.sample(single, UNAMBIGUOUS_NAMES) + rng.sample(several, AMBIGUOUS_NAMES) + FEATURED
    return {
        offset: next(written for written in synsets[offset].names if written.lower() == name)
        for name in chosen
        for offset in sorted(senses[name])
    }


def write(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("\t".join(row) + "\n" for row in [header.split(), *rows]))


def main(source, out):
    rng, synsets = random.Random(0), read_nouns(source)
    titles = choose_titles(synsets, rng)

    @cache
    def above(offset):
        return frozenset(synsets[offset].parents).union(*map(above, synsets[offset].parents))

    sizes = Counter(ancestor for offset in titles for ancestor in above(offset))
    kept = {offset for offset, size in sizes.items() if size >= SMALLEST_CATEGORY}

    def category(offset):
        return f"{synsets[offset].names[0].replace(' ', '_')}.{offset}"

    def nearest(offset):
        candidates = above(offset) & kept
        return "|".join(sorted(map(category, candidates.difference(*map(above, candidates)))))

    def sample(prefix):
        offsets = [offset for offset in sorted(titles) if titles[offset].lower() in FEATURED or rng.random() > 0.1]
        rng.shuffle(offsets)
        return {offset: f"{prefix}{number}" for number, offset in enumerate(offsets, 1)}

    glosses = sample("g")
    write(out / "glosses.tsv", "id title text", [(id, titles[at], synsets[at].gloss) for at, id in glosses.items()])
    rows = [(category(at), synsets[at].names[0], nearest(at)) for at in sorted(kept)]
    write(out / "taxonomy" / "categories.tsv", "id name parents", rows)
    for kb, prefix, categories in ("taxonomy", "t", nearest), ("topics", "p", lambda at: synsets[at].topic):
        ids = sample(prefix)
        rows = [(id, synsets[at].names[0], "|".join(synsets[at].names[1:]), categories(at)) for at, id in ids.items()]
        write(out / kb / "entities.tsv", "id name aliases categories", rows)
        write(out / f"gold-{kb}.tsv", "gloss entities", [(id, ids.get(at, "")) for at, id in glosses.items()])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
