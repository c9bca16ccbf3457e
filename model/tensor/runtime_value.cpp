#include "model/tensor/runtime_value.h"

#include "model/base/text.h"
#include "model/tensor/elements.h"
#include "model/tensor/value_type.h"

namespace lapidary {
namespace {

bool hasSingleElementValues(const RuntimeValue& map)
{
    return !map.items.empty() && std::ranges::all_of(map.items, [&](const RuntimeValue& item) {
        return item.isTensor() && item.tensor.count() == 1 && item.tensor.type == map.items[0].tensor.type;
    });
}

void collectLeaves(const RuntimeValue& value, const QString& path, std::vector<Leaf>& leaves)
{
    if (value.isTensor()) {
        leaves.push_back({path, value.tensor});
        return;
    }
    const bool isMap = value.kind == RuntimeValue::Kind::Map;
    QStringList keys;
    for (qsizetype i = 0; i < std::ssize(value.items); ++i)
        keys << (isMap ? formatElement(value.tensor, i) : QString::number(i));
    if (isMap && hasSingleElementValues(value)) {
        QStringList values;
        for (const RuntimeValue& item : value.items)
            values << formatElement(item.tensor, 0);
        leaves.push_back({path, makeTensorFromTexts(value.items[0].tensor.type, {values.size()}, values), keys});
        return;
    }
    for (const auto& [key, item] : std::views::zip(keys, value.items))
        collectLeaves(item, value.kind == RuntimeValue::Kind::Optional ? path : path + u'[' + key + u']', leaves);
}

} // namespace

std::vector<Leaf> flattenTensors(const RuntimeValue& value)
{
    std::vector<Leaf> leaves;
    collectLeaves(value, {}, leaves);
    return leaves;
}

QString describe(const Tensor& tensor)
{
    return toQt(getElementTypeName(tensor.type)) + u' ' + formatShape(makeStaticShape(tensor.dims));
}

QString describe(const RuntimeValue& value)
{
    const QString items =
        value.items.size() == 1 ? Tr::tr("1 item") : Tr::tr("%1 items").arg(formatCount(std::ssize(value.items)));
    switch (value.kind) {
    case RuntimeValue::Kind::Tensor:
        return describe(value.tensor);
    case RuntimeValue::Kind::Sequence:
        return Tr::tr("a sequence of %1").arg(items);
    case RuntimeValue::Kind::Map:
        return Tr::tr("a map of %1").arg(items);
    case RuntimeValue::Kind::Optional:
        break;
    }
    return value.items.empty() ? Tr::tr("an empty optional") : Tr::tr("an optional");
}

} // namespace lapidary
