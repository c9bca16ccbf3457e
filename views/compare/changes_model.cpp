#include "views/compare/changes_model.h"

namespace lapidary {
namespace {

QString getCellText(const Change& change, int column)
{
    if (column == ChangesModel::DifferenceColumn)
        return change.largestDifference ? QString::number(*change.largestDifference) : QString();
    return column == ChangesModel::KindColumn
               ? getKindName(change.kind)
               : std::array{change.name, change.before.text, change.after.text}[column - 1];
}

QVariant getAxesData(const Change::Side& side, const Change::Side& other, int role)
{
    if (!side.shape || !other.shape || side.shape->empty() || side.text != formatShape(side.shape))
        return {};
    QStringList axes;
    QList<bool> changed;
    for (const auto& [axis, dim] : std::views::enumerate(*side.shape)) {
        axes << formatAxis(dim);
        changed << (side.shape->size() != other.shape->size() || dim != (*other.shape)[axis]);
    }
    return role == ChangesModel::AxesRole ? QVariant(axes) : QVariant::fromValue(changed);
}

} // namespace

ChangesModel::ChangesModel()
    : RowModel({Tr::tr("Change"), Tr::tr("Name"), Tr::tr("Before"), Tr::tr("After"), Tr::tr("Largest difference")})
{
}

QVariant ChangesModel::getCellData(const Change* const& row, int column, int role) const
{
    if (role == Qt::DisplayRole)
        return getCellText(*row, column).simplified();
    if (role == Qt::ToolTipRole)
        return makePlainToolTip(getCellText(*row, column).left(2000));
    if (role == Qt::ForegroundRole && column == KindColumn)
        return getToneColor(Tone::Muted);
    if (role < ChangedAxesRole || (column != BeforeColumn && column != AfterColumn))
        return {};
    return column == BeforeColumn ? getAxesData(row->before, row->after, role)
                                  : getAxesData(row->after, row->before, role);
}

void ChangesModel::setFilteredChanges(const ComparisonPtr& comparison, const QList<Change::Kind>& kinds,
                                      const QString& text)
{
    beginResetModel();
    m_comparison = comparison;
    mutableRows().clear();
    for (const Change& each : comparison ? std::span(comparison->changes) : std::span<const Change>()) {
        const auto matches = [&](int column) { return getCellText(each, column).contains(text, Qt::CaseInsensitive); };
        if ((kinds.isEmpty() || kinds.contains(each.kind)) &&
            (text.isEmpty() || std::ranges::any_of(std::views::iota(0, int{DifferenceColumn}), matches)))
            mutableRows().push_back(&each);
    }
    endResetModel();
}

std::vector<Change> ChangesModel::getVisibleChanges() const
{
    return {std::from_range, rows() | std::views::transform([](const Change* each) { return *each; })};
}

void AxesDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const QStringList originalAxes = index.data(ChangesModel::AxesRole).toStringList();
    const QStringList axes = elideAxes(originalAxes, option.fontMetrics,
                                       option.rect.width() - 8 * static_cast<int>(originalAxes.size()) - 16);
    if (axes.isEmpty()) {
        QStyledItemDelegate::paint(painter, option, index);
        return;
    }
    QApplication::style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
    const bool isSelected = option.state & QStyle::State_Selected;
    const QColor plain = option.palette.color(isSelected ? QPalette::HighlightedText : QPalette::Text);
    const QColor marked =
        isSelected ? plain : getToneColor(index.column() == ChangesModel::BeforeColumn ? Tone::Error : Tone::Success);

    painter->save();
    painter->setClipRect(option.rect);
    painter->setRenderHint(QPainter::Antialiasing);
    QRectF box = QRectF(option.rect).adjusted(3, 3, 0, -3);
    const auto draw = [&](const QString& text, bool isChanged) {
        const QFont font = isChanged ? makeDemiBold(option.font) : option.font;
        box.setWidth(QFontMetricsF(font).horizontalAdvance(text) + (isChanged ? 8 : 3));
        if (isChanged) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(applyAlpha(marked, 44));
            painter->drawRoundedRect(box, 3, 3);
        }
        painter->setFont(font);
        painter->setPen(isChanged ? marked : plain);
        painter->drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
        box.moveLeft(box.right());
    };
    const auto changed = index.data(ChangesModel::ChangedAxesRole).value<QList<bool>>();
    for (qsizetype axis = 0; axis < axes.size(); ++axis) {
        if (axis > 0)
            draw("×", false);
        draw(axes[axis], changed[axis]);
    }
    painter->restore();
}

} // namespace lapidary
