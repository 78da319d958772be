/**
 * Locks join intents in `fleet_work`. A path that may have been meant as a symbol's name also
 * claims that name. The keys that are replaced cannot occur inside a JSON string.
 */
export const CLAIMS_MIGRATION = `
INSERT INTO fleet_work (source, repo_id, created_at, data)
SELECT 'lock', repo_id, time, json_object(
  'source', 'lock', 'repoId', repo_id, 'branch', branch, 'agentId', agent_id, 'createdAt', time,
  'intent', 'lock', 'severity', 'ordinary', 'assignment', '', 'root', NULL,
  'callers', json_array(), 'callees', json_array(), 'edits', json_array(),
  'lock', json_object('kind', kind, 'resource', resource, 'leaseSeconds', lease_seconds),
  'targets', json(CASE
    WHEN kind = 'task' THEN json_array()
    WHEN resource GLOB '*[/*?]*' AND NOT instr(resource, ':') THEN json_array(json(path))
    ELSE json_array(json(path), json_object('kind', 'name', 'name', resource)) END))
FROM (SELECT *, json_object('kind', 'path', 'name', resource) AS path,
  CAST(round(unixepoch(acquired_at, 'subsec') * 1000) AS INTEGER) AS time FROM fleet_locks)
ORDER BY time;
DROP TABLE fleet_locks;

UPDATE fleet_work SET data = replace(data, '"gravity":', '"severity":');
UPDATE fleet_escalations
SET data = replace(replace(data, '"gravity":', '"severity":'), '"door":', '"transport":');
`;
