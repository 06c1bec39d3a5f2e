"""Produces one order of a version with Confluent's serializer, which registers its schema."""
import json
import sys

from confluent_kafka import Producer
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient
from confluent_kafka.schema_registry.error import SchemaRegistryError
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

url, token, broker, version = sys.argv[1:]
SUBJECT = "orders-value"
ADDRESS = "urn:shop:address"


def connect():
    return SchemaRegistryClient({"url": url, "basic.auth.user.info": f"producer:{token}"})


def schema(properties, references=()):
    text = json.dumps({"title": "Order", "type": "object", "properties": properties})
    return Schema(text, "JSON", list(references))


def refusal(subject, refused):
    try:
        connect().register_schema(subject, refused)
    except SchemaRegistryError as error:
        return error.error_code
    return None


client = connect()
fields = {"id": {"type": "integer"}}
order = {"id": int(version)}
references = []
if version == "2":
    client.register_schema("orders/address", schema({"city": {"type": "string"}}))
    references = [SchemaReference(ADDRESS, "orders/address", 1)]
    fields["address"] = {"$ref": ADDRESS}
    order["address"] = {"city": "Köln"}

context = SerializationContext("orders", MessageField.VALUE)
value = JSONSerializer(schema(fields, references), client)(order, context)
producer = Producer({"bootstrap.servers": broker})
producer.produce("orders", value)
assert producer.flush(120) == 0

# A client with nothing cached sees the same.
assert JSONDeserializer(None, schema_registry_client=connect())(value, context) == order
assert connect().lookup_schema(SUBJECT, schema(fields, references)).version == int(version)
assert connect().get_latest_version(SUBJECT).schema_id == int.from_bytes(value[1:5], "big")

client.set_compatibility(SUBJECT, "BACKWARD")
breaking = schema({"id": {"type": "string"}})
assert not client.test_compatibility(SUBJECT, breaking)
assert refusal(SUBJECT, breaking) == 409
assert refusal(SUBJECT, Schema('"string"', "AVRO")) == 42201
assert refusal("payroll-value", schema({})) == 40301
