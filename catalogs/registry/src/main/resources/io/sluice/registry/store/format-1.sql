-- SQLite and Postgres run this same text. A script may be run again after a kill.
CREATE TABLE IF NOT EXISTS sluice_changelog (
  id NUMERIC(20, 0) PRIMARY KEY, applied_at TEXT NOT NULL, description TEXT NOT NULL);

-- One row, which every writer locks first.
CREATE TABLE IF NOT EXISTS sluice_head (
  id INTEGER PRIMARY KEY,
  generation BIGINT NOT NULL, sequence BIGINT NOT NULL, last_job BIGINT NOT NULL);
INSERT INTO sluice_head VALUES (1, 0, 0, 0) ON CONFLICT DO NOTHING;

-- Records as JSON, each with the generation that last wrote it, so readers fetch only changes.
CREATE TABLE IF NOT EXISTS sluice_subjects (
  id TEXT PRIMARY KEY, generation BIGINT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sluice_files (
  id TEXT PRIMARY KEY, generation BIGINT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sluice_versions (
  id INTEGER PRIMARY KEY, generation BIGINT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sluice_builds (
  id INTEGER PRIMARY KEY, generation BIGINT NOT NULL, entry TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS sluice_subjects_generation ON sluice_subjects (generation);
CREATE INDEX IF NOT EXISTS sluice_files_generation ON sluice_files (generation);
CREATE INDEX IF NOT EXISTS sluice_versions_generation ON sluice_versions (generation);
CREATE INDEX IF NOT EXISTS sluice_builds_generation ON sluice_builds (generation);

CREATE TABLE IF NOT EXISTS sluice_log (sequence BIGINT PRIMARY KEY, entry TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS sluice_index (
  id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, content TEXT NOT NULL);

-- The queue: registrations, changed lookups whose dependants are to be found, versions to rebuild.
CREATE TABLE IF NOT EXISTS sluice_jobs (
  id BIGINT PRIMARY KEY, kind TEXT NOT NULL, queued_at BIGINT NOT NULL, outcome TEXT, request TEXT);
CREATE INDEX IF NOT EXISTS sluice_jobs_pending ON sluice_jobs (id) WHERE outcome IS NULL;
CREATE TABLE IF NOT EXISTS sluice_changed (lookups TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sluice_rebuilds (id INTEGER PRIMARY KEY);
