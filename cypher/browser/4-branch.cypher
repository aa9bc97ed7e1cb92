// 4. Branch of the hierarchy
// Draws its ancestors, its 15 most used children and 3 of each one's. The Table tab names all the
// other children, under not_drawn. Run "0. Draw branches as trees" and `tagneo hierarchy build` first.
// Parameters: $portal, $tag.
MATCH (top:Tag {portal: $portal, name: $tag})
WITH top, COLLECT {
  MATCH (top)-[:PARENT_OF]->(child) RETURN child ORDER BY child.articles DESC, child.key LIMIT 15
} AS largest
UNWIND [top] + largest AS tag
WITH top, tag, CASE tag WHEN top THEN 15 ELSE 3 END AS most, COLLECT {
  MATCH path = (tag)-[:PARENT_OF]->(child) RETURN path ORDER BY child.articles DESC, child.key
} AS children
RETURN tag.name AS tag, size(children) AS children,
       [path IN children[most..] | nodes(path)[1].name] AS not_drawn,
       [path = ()-[:PARENT_OF*]->(top) WHERE tag = top | path] + children[..most] AS paths
