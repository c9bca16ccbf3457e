#pragma once

#include "model/base/diagnostic.h"

#include <QJsonArray>
#include <QJsonObject>

/// Serializes and deserializes the members of an edit: booleans, numbers, strings, optionals, vectors, structs that
/// forEachField() supports, and enums with getEnumNames().
namespace lapidary {

/// References to all members of an aggregate. It does not compile unless there are exactly `Count`.
template <size_t Count>
auto tieMembers(auto& object)
{
#define LAPIDARY_TIE(count, ...)                                                                                       \
    if constexpr (Count == (count)) {                                                                                  \
        auto& [__VA_ARGS__] = object;                                                                                  \
        return std::tie(__VA_ARGS__);                                                                                  \
    }
    LAPIDARY_TIE(1, a)
    LAPIDARY_TIE(2, a, b)
    LAPIDARY_TIE(3, a, b, c)
    LAPIDARY_TIE(4, a, b, c, d)
    LAPIDARY_TIE(5, a, b, c, d, e)
    LAPIDARY_TIE(6, a, b, c, d, e, f)
    LAPIDARY_TIE(7, a, b, c, d, e, f, g)
    LAPIDARY_TIE(8, a, b, c, d, e, f, g, h)
    LAPIDARY_TIE(9, a, b, c, d, e, f, g, h, i)
    LAPIDARY_TIE(10, a, b, c, d, e, f, g, h, i, j)
    LAPIDARY_TIE(11, a, b, c, d, e, f, g, h, i, j, k)
    LAPIDARY_TIE(12, a, b, c, d, e, f, g, h, i, j, k, l)
    LAPIDARY_TIE(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
#undef LAPIDARY_TIE
}

/// Calls `visit(key, member)` for each member. A struct lists its `keys` in declaration order, or has a fields() that
/// makes the calls itself. An empty key stands for the fields of that member.
template <typename T>
void forEachField(T& object, auto&& visit)
{
    if constexpr (requires { T::keys; }) {
        auto nextKey = T::keys.begin();
        const auto visitMember = [&]<typename Member>(Member& member) {
            const char* key = *nextKey++;
            if constexpr (requires { Member::keys; }) {
                if (*key == '\0')
                    return forEachField(member, visit);
            }
            visit(key, member);
        };
        std::apply([&](auto&... members) { (visitMember(members), ...); }, tieMembers<T::keys.size()>(object));
    } else if constexpr (!std::is_empty_v<T>) {
        object.fields(visit);
    }
}

template <typename T>
QJsonObject fieldsToJson(const T& object);
template <typename T>
T fieldsFromJson(QJsonObject json);

template <typename T>
QJsonValue memberToJson(const T& member)
{
    if constexpr (std::same_as<T, bool> || std::floating_point<T> || std::same_as<T, QString> ||
                  std::same_as<T, QJsonObject>) {
        return member;
    } else if constexpr (std::is_enum_v<T>) {
        return getEnumNames(member)[std::to_underlying(member)];
    } else if constexpr (std::integral<T>) {
        return static_cast<qint64>(member);
    } else if constexpr (std::same_as<T, std::string>) {
        return QString::fromStdString(member);
    } else if constexpr (requires { member.has_value(); }) {
        return member ? memberToJson(*member) : QJsonValue(QJsonValue::Undefined);
    } else if constexpr (std::ranges::range<T>) {
        QJsonArray items;
        for (const auto& item : member)
            items.append(memberToJson(item));
        return items;
    } else {
        return fieldsToJson(member);
    }
}

template <typename T>
T memberFromJson(const QJsonValue& json, const char* key)
{
    const auto expect = [&](bool isValid, const QString& expectedType) {
        if (!isValid)
            throwError(DiagnosticCode::InvalidRecipe, Tr::tr("`%1` must be %2."), key, expectedType);
    };
    if constexpr (std::same_as<T, bool>) {
        expect(json.isBool(), Tr::tr("true or false"));
        return json.toBool();
    } else if constexpr (std::floating_point<T>) {
        expect(json.isDouble(), Tr::tr("a number"));
        return static_cast<T>(json.toDouble());
    } else if constexpr (std::integral<T>) {
        expect(json.toInteger(0) == json.toInteger(1) && std::in_range<T>(json.toInteger()), Tr::tr("an integer"));
        return static_cast<T>(json.toInteger());
    } else if constexpr (std::is_enum_v<T>) {
        const QStringList names = getEnumNames(T());
        expect(names.contains(json.toString()), Tr::tr("one of %1").arg(names.join(", ")));
        return static_cast<T>(names.indexOf(json.toString()));
    } else if constexpr (std::same_as<T, QString>) {
        expect(json.isString(), Tr::tr("a string"));
        return json.toString();
    } else if constexpr (std::same_as<T, QJsonObject>) {
        expect(json.isObject(), Tr::tr("an object"));
        return json.toObject();
    } else if constexpr (std::same_as<T, std::string>) {
        return memberFromJson<QString>(json, key).toStdString();
    } else if constexpr (requires(T member) { member.has_value(); }) {
        return json.isNull() ? T() : T(memberFromJson<typename T::value_type>(json, key));
    } else if constexpr (std::ranges::range<T>) {
        expect(json.isArray(), Tr::tr("a list"));
        T items;
        for (const auto& item : json.toArray())
            items.push_back(memberFromJson<typename T::value_type>(item, key));
        return items;
    } else {
        expect(json.isObject(), Tr::tr("an object"));
        return fieldsFromJson<T>(json.toObject());
    }
}

template <typename T>
QJsonObject fieldsToJson(const T& object)
{
    QJsonObject json;
    forEachField(object, [&](const char* key, const auto& member) { json.insert(key, memberToJson(member)); });
    return json;
}

/// Moves the value under `key`, if there is one, into `member`.
template <typename Member>
void takeField(QJsonObject& json, const char* key, Member& member)
{
    if (json.contains(key))
        member = memberFromJson<Member>(json.take(key), key);
}

/// A missing key keeps its default. An unknown key throws DiagnosticError, because it is most likely a misspelling.
template <typename T>
T fieldsFromJson(QJsonObject json)
{
    T object;
    forEachField(object, [&](const char* key, auto& member) { takeField(json, key, member); });
    if (!json.isEmpty())
        throwError(DiagnosticCode::InvalidRecipe, Tr::tr("`%1` is not one of its fields."), json.begin().key());
    return object;
}

} // namespace lapidary
