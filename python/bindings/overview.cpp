#include "python/bindings/bindings.h"

#include "model/layout/layouter.h"

#include <QJsonArray>
#include <QJsonObject>

namespace lapidary::python {
namespace {

/// The boxes and edges of the window's first view of the model; null if a notebook could not show that many.
QJsonValue computeOverview(const Model& model, const Context& context)
{
    constexpr size_t maxBoxCount = 1000;
    const auto groups = std::make_shared<const GroupTree>(model, context);
    const GraphLayoutPtr layout =
        Layouter(groups, {.weights = false}).layOut(computeInitialExpansion(*groups), context);
    if (layout->boxes.size() > maxBoxCount)
        return {};
    const auto toJson = [](const QRectF& rect) { return QJsonArray{rect.x(), rect.y(), rect.width(), rect.height()}; };
    QJsonArray boxes;
    for (const Box& box : layout->boxes) {
        const NodeLabel& label = *box.nodeLabel;
        const QStringList rows =
            mapToStrings(label.rows, [](const NodeLabel::Row& row) { return (row.label + u' ' + row.text).trimmed(); });
        boxes << QJsonObject{{"rect", toJson(box.rect)},
                             {"title", label.title},
                             {"caption", label.caption},
                             {"rows", QJsonArray::fromStringList(rows)},
                             {"is_frame", box.kind == Box::Kind::Frame}};
    }
    QJsonArray edges;
    for (const EdgeSegment& segment : layout->edgeSegments) {
        QJsonArray coordinates;
        for (const QPointF point : segment.getControlPoints(layout->flow()))
            coordinates << point.x() << point.y();
        edges.append(coordinates);
    }
    return QJsonObject{{"bounds", toJson(layout->bounds)}, {"boxes", boxes}, {"edges", edges}};
}

} // namespace

void bindOverview(nb::module_& module)
{
    module.def("compute_overview", [](const Model& model) {
        return convertJsonToPython(computeInterruptibly(std::bind_front(computeOverview, model)));
    });
}

} // namespace lapidary::python
