package io.sluice.filesource;

import io.sluice.files.Outcome;
import java.util.List;
import org.apache.flink.api.connector.source.SourceEvent;

/** A reader's word that it has emitted all of its assignment, and can take another. */
record Report(List<Outcome> outcomes) implements SourceEvent {}
