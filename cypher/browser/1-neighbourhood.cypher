// 1. Neighbourhood of a tag
// Its 12 closest neighbours, and the links among them. Parameters: $portal, $tag.
MATCH (t:Tag {portal: $portal, name: $tag})
WITH t, COLLECT {
  MATCH (t)-[pair:CO_OCCURS]-(neighbour:Tag)
  RETURN neighbour ORDER BY pair.weight DESC, neighbour.key LIMIT 12
} AS closest
UNWIND closest AS neighbour
MATCH (t)-[pair:CO_OCCURS]-(neighbour)
RETURN t, pair, neighbour, [(neighbour)-[link:CO_OCCURS]->(other) WHERE other IN closest | link] AS links
ORDER BY pair.weight DESC, neighbour.key
