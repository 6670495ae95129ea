// Shapes of values, held as JSON Schema. They document operations and traits, and vet what users supply.
#pragma once

#include "props/json/value.h"

namespace plumbline::shape {

Value null();
Value boolean();
Value integer(std::int64_t least = INT32_MIN, std::int64_t most = INT32_MAX);
Value real();
Value string();
Value bytes();
Value bytes(std::size_t size);
Value file();  // A path on the wire; the file's contents in a case.
Value one_of_values(std::initializer_list<Value> values);
Value any_of(std::initializer_list<Value> shapes);
Value array(const Value& element);
Value array(const Value& element, std::size_t size);
Value object(std::initializer_list<Member> members);  // A key that ends in '?' is optional.

// Gives a shape the name that it goes by in the manual. Inside it, `reference(name)` stands for it.
Value named(std::string_view name, const Value& shape);
Value reference(std::string_view name);

// Throws ShapeError, naming the path to the first part that does not fit.
void require(const Value& shape, const Value& value);

// A short form for people, such as `{rect: Rect, limit: integer}`.
std::string describe(const Value& shape);

// The same shape with each named part replaced by a reference, and added to `definitions` for "$defs".
Value hoist_definitions(const Value& shape, Object& definitions);

}  // namespace plumbline::shape
