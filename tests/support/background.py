"""Long text that names an office's sites, offices and records, and asks for nothing."""

import random

SENTENCES = (
    "In {year}, {office} reviewed the {kind} file on {topic} at {site} and found no cause for concern.",
    "{site} came up at a public meeting in March {year}, where residents asked about {topic}.",
    "{office} reported that spending on {topic} rose between {year} and {later}.",
    "The committee requests an update on {site} each quarter.",
    "No decision was taken on {site} before {year}.",
    "Copies of each {kind} were sent to {office} in {later}.",
    "The period from {year} to {later} was marked by delays at {site}.",
    "Work at Oakhaven Mill ended in {year}.",
    'In {year} a neighbour wrote: "Please send every {kind} about {site}."',
)


def background(policy, length, seed):
    chance = random.Random(seed)

    def sentence():
        return chance.choice(SENTENCES).format(
            year=chance.randint(2005, 2018),
            later=chance.randint(2019, 2024),
            site=chance.choice(policy.matters).label,
            office=chance.choice(policy.custodians).label,
            topic=chance.choice(policy.topics).label.lower(),
            kind=chance.choice(policy.record_types).label.lower(),
        )

    paragraphs = []
    while length > 0:
        paragraphs.append(" ".join(sentence() for _ in range(chance.randint(1, 7))))
        length -= len(paragraphs[-1]) + 2
    return "\n\n".join(paragraphs)
