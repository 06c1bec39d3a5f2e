package io.sluice.schema;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Resolves the references that one version makes, and remembers where it looked. */
final class References {
  private final DocumentIndex root;
  private final Library library;
  private final Set<String> lookups = new TreeSet<>();

  References(DocumentIndex root, Library library) {
    this.root = root;
    this.library = library;
  }

  /** Misses are among them, since a document added later could answer in place of another. */
  Set<String> lookups() {
    return lookups;
  }

  /** What the value of a reference keyword names. */
  Subschema resolve(Subschema keyword) {
    String reference = keyword.node().textValue();
    if (reference == null) {
      throw keyword.refusal("must be text, such as \"#/$defs/address\"");
    }
    Resource resource = resource(keyword, Address.withoutFragment(reference));
    if (resource == null) {
      throw keyword.refusal(
          ("cannot find '%s'. Nothing is fetched from the network: add that schema under the schemas"
                  + " folder or register it, then name it by its $id, by its relative path or as"
                  + " sluice:SUBJECT@VERSION")
              .formatted(reference));
    }
    String fragment = Address.fragment(reference);
    Subschema target = resource.find(fragment);
    if (target == null) {
      String owner =
          resource.document() == keyword.resource().document()
              ? "this schema"
              : resource.document().name();
      throw keyword.refusal(
          "cannot find '%s': %s has nothing at #%s".formatted(reference, owner, fragment));
    }
    return target;
  }

  private @Nullable Resource resource(Subschema keyword, String name) {
    Resource from = keyword.resource();
    if (name.isEmpty()) {
      return from;
    }
    if (name.startsWith(Lookups.SCHEME)) {
      return rootOf(version(Address.decode(name.substring(Lookups.SCHEME.length()))));
    }
    Address address = from.address().resolve(name);
    Address beside = from.document().location().resolve(name);
    if (address == null || beside == null) {
      return null;
    }
    String id = address.toString();
    Resource found = from.document().withId(id);
    if (found == null) {
      found = rootOf(Metaschemas.withId(id));
    }
    if (found == null) {
      found = withId(keyword, id, beside);
    }
    if (found == null) {
      found = file(from.document(), address);
    }
    return found == null ? file(from.document(), beside) : found;
  }

  private @Nullable DocumentIndex version(String name) {
    int at = name.lastIndexOf('@');
    Label label = at < 0 ? null : Label.tryParse(name.substring(at + 1));
    String subject = label == null ? name : name.substring(0, at);
    lookups.add(Lookups.version(subject, label));
    return library.version(subject, label);
  }

  private @Nullable Resource file(DocumentIndex from, Address address) {
    String path = address.file();
    if (path == null) {
      return null;
    }
    if (path.equals(from.document().path())) {
      return from.root();
    }
    lookups.add(Lookups.file(path));
    return rootOf(library.file(path));
  }

  /**
   * Of the documents that share an id: whole ones before embedded copies, then the one at the
   * reference's relative path, then the nearest in the folder tree, then a subject's latest.
   */
  private @Nullable Resource withId(Subschema keyword, String id, Address beside) {
    lookups.add(Lookups.id(id));
    Address from = keyword.resource().document().location();
    List<DocumentIndex> found = library.withId(id);
    found = best(found, document -> document.withId(id) == document.root() ? 1 : 0);
    found = best(found, document -> document.location().equals(beside) ? 1 : 0);
    found = best(found, document -> sharedFolders(document.location(), from));
    if (found.isEmpty()) {
      return null;
    }
    DocumentIndex chosen =
        found.stream()
            .max(
                Comparator.comparing(DocumentIndex::document, Library.BY_VERSION)
                    .thenComparing(DocumentIndex::name))
            .orElseThrow();
    if (found.stream().anyMatch(other -> rivals(chosen, other, id))) {
      throw keyword.refusal(
          "'%s' is the $id of schemas that differ (%s): name one by its relative path or as sluice:SUBJECT@VERSION"
              .formatted(
                  id,
                  found.stream()
                      .map(DocumentIndex::name)
                      .sorted()
                      .limit(5)
                      .collect(Collectors.joining(", "))));
    }
    return orRoot(chosen).withId(id);
  }

  private static boolean rivals(DocumentIndex a, DocumentIndex b, String id) {
    String subject = a.document().subject();
    return (subject == null || !subject.equals(b.document().subject()))
        && !Objects.requireNonNull(a.withId(id))
            .root()
            .node()
            .equals(Objects.requireNonNull(b.withId(id)).root().node());
  }

  private static List<DocumentIndex> best(
      List<DocumentIndex> documents, ToIntFunction<DocumentIndex> score) {
    if (documents.size() < 2) {
      return documents;
    }
    int best = documents.stream().mapToInt(score).max().orElseThrow();
    return documents.stream().filter(document -> score.applyAsInt(document) == best).toList();
  }

  private static int sharedFolders(Address a, Address b) {
    String[] first = a.toString().split("/", -1);
    String[] second = b.toString().split("/", -1);
    int differ = Arrays.mismatch(first, 0, first.length - 1, second, 0, second.length - 1);
    return differ < 0 ? first.length - 1 : differ;
  }

  private @Nullable Resource rootOf(@Nullable DocumentIndex document) {
    return document == null ? null : orRoot(document).root();
  }

  /** A reference back to the version being built must reach the same nodes, to close its cycle. */
  private DocumentIndex orRoot(DocumentIndex found) {
    SchemaDocument a = found.document();
    SchemaDocument b = root.document();
    boolean same =
        Objects.equals(a.subject(), b.subject())
            && Objects.equals(a.version(), b.version())
            && (a.version() != null || Objects.equals(a.path(), b.path()));
    return same && a.body().equals(b.body()) ? root : found;
  }
}
