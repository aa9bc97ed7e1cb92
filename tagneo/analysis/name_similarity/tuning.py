"""The tuned weights of name similarity, of `duplicates` and of `match`.

Unless a comment says otherwise, each is in log-odds that two tags are the same, and they are added
up. They were set by inspecting results, not by a statistical fit:

    names, usage, duplicates   on the archives guardian, guardian-world, mst, nyt, nyt-rss and
                               reuters, with nyt-2017-2019 held out
    matching                   on guardian and fox against nyt-rss
    translations               on mst against guardian-world

After a change, run benchmarks/duplicates_quality.py. The figures to keep are under "Quality" in
docs/duplicates.md and docs/comparing.md.
"""

# Names: where a pair starts.
SAME_LETTERS = 7.0  # only accents, punctuation or look-alike characters differ
SAME_LETTERS_IF_SHORT = 3.0  # "país" and "pais", "Plan E" and "Plane"
SHORT_NAME_LETTERS = 6  # a name with fewer letters is short
SAME_WORDS = 4.0  # the same main words, before the costs below

# Names: the cost of each difference between names with the same main words.
PLURAL_COST = 2.0
PLURAL_COST_IF_ONE_WORD = 2.5
WORD_ORDER_COST = 3.5  # chocolate milk is not milk chocolate
SMALL_WORDS_COST = 2.0
SMALL_WORD_COST_IF_ONE_WORD = 4.5  # for each: "Streets" and "The Streets"
INITIAL_COST_IF_PERSON = 1.5
INITIAL_COST_IF_TITLE_CASE = 4.0
INITIAL_COST = 7.0  # the D of "Vitamin D levels" is not an initial
COMPANY_SUFFIX_COST = 2.5
PERSONAL_DETAILS_COST = 1.5
QUALIFIER_COST = 3.0

# Names: acronyms.
STATED_ACRONYM = 3.0  # the long name gives it in brackets
LIKELY_INITIALS = 15  # letters that a word often begins with
GUESSED_ACRONYM_COST = 3.5  # taken from the log-odds against the initials agreeing by chance
GUESSED_ACRONYM_MAX = 1.0

# Typos: the kind of edit.
SWAPPED_LETTERS = 1.5
DOUBLED_LETTER = 1.0
REPLACED_LETTER = -0.5
MOVED_LETTER = -1.5
EDIT_AT_START = -2.0  # Russia and Prussia
EDIT_AT_END = -1.0  # German and Germany

# Typos: the names. Their length adds the least of two lines, slope * (letters - zero), and a cap.
TYPO_LENGTH_LINES = (1.2, 6.3), (0.35, 7.0)
TYPO_LENGTH_MAX = 2.0
TYPO_IN_SHORT_WORD_COST = 1.0
TYPO_CHANGES_WORD_COUNT_COST = 2.0
TYPO_IN_ACRONYM_COST = 3.0  # BBC and CBBC

# Typos: whether the two words that differ are real words.
ONE_IN_HEADLINES = 1.5
BOTH_IN_HEADLINES = -7.0
BOTH_IN_HEADLINES_ONE_RARELY = -3.0
RARE_IN_HEADLINES_RATIO = 50  # the other is used more than this many times as often
BOTH_IN_OTHER_TAGS = -2.0

# Usage: whether two tags occur with the same other tags.
NEIGHBOUR_TRUST = 0.9  # a share: even a much used tag meets new neighbours
NEIGHBOUR_DISCOUNT = 0.75  # articles, for each neighbour that was met only once
NEIGHBOUR_PRIOR = 2  # articles, added to a tag's own so that a rare tag is trusted less
NEIGHBOUR_MAX_SCALE = 2  # evidence grows with the root of the co-occurrences, up to this factor
NEIGHBOUR_RANGE = -3.0, 2.5
SAME_NEIGHBOURS = 1.0  # from here on, the reason says "same neighbours"

# Duplicates by name: what usage within one portal adds.
SUCCESSOR = 0.5  # one tag began after the other ended
TYPO_RARITY_SLOPE = 0.8  # times the log of the ratio of the tags' articles
TYPO_RARITY_MAX = 2.5
TYPO_RARITY_COST = 0.8  # what is left if the two are equally common
SURE_TYPO = 3.0
CHANCE_PAIRS_ALLOWED, CHANCE_PAIRS_PER_TYPO = 4, 20  # a portal with more of them is careful
CAREFUL_PORTAL_MAX_COST = 2.5
QUALIFIER_IN_ONE_PORTAL_COST = 2.5  # there, a qualifier is meant to tell two tags apart
ON_ONE_ARTICLE_COST = 5.0
DUPLICATE_MAX = 4.6  # 99%; among pairs this sure, the more used come first

# Duplicates that are cliques: the log of their articles over those of a single news story.
STORY_ARTICLES_MIN = 4.5
STORY_ARTICLES_MAX = 20
ARTICLES_PER_STORY_ARTICLE = 200  # a story grows by one article for this many in the portal
CLIQUE_MAX = 3.0

# Duplicates that are parallel branches.
BRANCH_MIN_COSINE = 0.5  # of the two tags' neighbours
BRANCH_MAX_OVERLAP = 0.05  # the share of the smaller tag's articles that have both
BRANCH_NARROWER_SHARE = 0.2  # a tag is narrower than one that is on this share of its articles
BRANCH_COSINE_SLOPE, BRANCH_COSINE_ZERO = 5.0, 0.8
BRANCH_PER_NARROWER_TAG, BRANCH_MAX_NARROWER_TAGS = 0.25, 6  # that the two divide between them
BRANCH_RARITY_SLOPE, BRANCH_ENOUGH_ARTICLES = 1.5, 15  # times the log of a shortfall in articles
BRANCH_SUCCESSOR = 0.7
BRANCH_SHARED_WORD = 0.5
BRANCH_SIBLING_NAMES = -1.0  # "Leeds West" and "Leeds East"

# Matching two portals.
MATCH_SAME_NAME = 5.0  # a pair this sure is accepted even if it has rivals
MATCH_ACCEPTED = 0.5
MATCH_PROPOSED = -1.0
MATCH_LEAD = 1.5  # that an accepted pair needs over every other candidate for either tag
MATCH_USE_SLOPE = 0.7  # times the log of the tags' articles, counted only against rivals
MATCH_FULLER_NAME = 1.0  # "Hillary Clinton" and "Clinton, Hillary Rodham"
MATCH_NICKNAME = 0.3  # "Joe Biden" and "Biden, Joseph R Jr"; this and the next need their company
MATCH_INITIALS = 0.3  # "JD Vance" and "Vance, James David"
MATCH_GIVEN_NAME = -0.5  # one given name begins with the other
MATCH_GUESSED_ACRONYM = -0.5  # at most
MATCH_OTHER_NEIGHBOURS_FACTOR = 0.4  # portals cover different stories, so these count for less
HOMONYM_SLOPE, HOMONYM_ZERO = 0.55, 1.5  # a cost, from the log10 of the smaller portal's tags
HOMONYM_PLURAL_LETTERS = 8  # the plural of a shorter name may be a homonym: "Heart", "Hearts"

# Company: the cosine between the mean vectors of the names that two tags occur with.
COMPANY_ARTICLES, COMPANY_EXPECTED = (1, 3, 10, 30), (0.2, 0.4, 0.5, 0.7)  # medians of true pairs
COMPANY_SPREAD = 0.2
NAMESAKE_ARTICLES = 10  # equal names are doubted only if each is on this many articles
NAMESAKE_NEIGHBOURS = 3  # and occurs with this many tags
NAMESAKE_OF_USUAL = 0.3  # and their cosine is below this share of the median of equal names
NAMESAKE_USUAL_COSINE = 0.4  # while that median is above this

# Doubts about a match, from what each portal's tag is known to be.
SURE_KIND, SURE_TOPIC = 0.8, 0.85  # chances
TOPIC_ARTICLES = 3  # on fewer, the company says little about a topic
STRANGE_COMPANY = 0.2  # a cosine
TOPIC_NAME_COSINE = 0.95  # between a name and a label of the standard topic that it names

# Matching English names by meaning: the cosines of the names and of their company.
SYNONYM_COMPANY_IN_SEARCH = 0.4  # the company's weight beside the name's, in finding the nearest
SYNONYM_COSINE_SLOPE, SYNONYM_COSINE_ZERO = 10.0, 0.8
SYNONYM_COMPANY_SLOPE, SYNONYM_COMPANY_ZERO = 5.0, 0.55
SYNONYM_LEAD_SLOPE = 4.0
NEAR_SYNONYM_TAGS = 500  # of each portal, the most used, get a proposal on less evidence
NEAR_SYNONYM_COSINE, NEAR_SYNONYM_SUM = 0.55, 1.1  # of the names, and with that of the company
MAX_LEAD = 0.15  # over the next nearest name; a greater lead adds nothing

# Matching English names by meaning: how their words differ.
SYNONYM_SAME_WORDS = 2.5  # "Flooding" and "Floods"
SYNONYM_PART_OF_HEADING = 2.2  # "Books" and "Books and Literature"
SYNONYM_GENERIC_WORD = 1.5  # "Republicans" and "Republican Party"
SYNONYM_SAME_TOPIC = 2.0  # both are labels of one standard topic
SYNONYM_ACRONYM = 2.8  # "FBI" and "Federal Bureau of Investigation"
SYNONYM_NARROWER = -1.8  # "Pollution" and "Water Pollution"
SYNONYM_CONTRAST = -1.2  # "Royal Navy" and "United States Navy"

# Matching by translation, from the cosine of two names and its lead over the next nearest name.
TRANSLATION_COSINE_SLOPE, TRANSLATION_COSINE_ZERO = 30.0, 0.97
TRANSLATION_LEAD_SLOPE = 12.0
TRANSLATION_ACCEPTED = 1.2  # below this, names that only sound alike get in
