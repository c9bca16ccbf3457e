#include "views/interface/ambiguous_constants_view.h"

#include <QRadioButton>

namespace lapidary {

using Decision = AmbiguousConstant::Decision;

AmbiguousConstantsView::AmbiguousConstantsView(QWidget* parent)
    : QWidget(parent), m_heading(makePlainLabel()), m_scrollArea(makeScrollArea(new QWidget))
{
    m_heading->setFont(makeDemiBold(font()));
    m_heading->setWordWrap(true);
    QPushButton* acceptAll = makeButton(tr("Accept All"), this, [this] {
        for (const AmbiguousConstant& constant : m_constants) {
            if (m_decisions.findDecision(constant.nodeName) == Decision::None)
                setDecision(constant.nodeName, !constant.proposedValue.isEmpty());
        }
        emit accepted();
    });
    acceptAll->setToolTip(
        tr("Applies the change with the proposed value of each constant that you have not chosen to keep"));
    makeColumn(this, {makeRow(nullptr, {{m_heading, 1}, acceptAll}, {10, 8, 10, 6}), {m_scrollArea, 1}});
    hide();
}

void AmbiguousConstantsView::setConstants(std::vector<AmbiguousConstant> constants)
{
    for (AmbiguousConstant& constant : constants)
        constant.decision = Decision::None;
    setVisible(!constants.empty());
    // Rebuilding the same cards would lose the focus and the scroll position.
    if (std::ranges::equal(constants, m_constants,
                           [](const auto& first, const auto& second) { return first.tie() == second.tie(); }))
        return;
    m_constants = std::move(constants);
    m_heading->setText(tr("May depend on the size: %1").arg(m_constants.size()));
    QList<LayoutItem> cards;
    for (const AmbiguousConstant& constant : m_constants)
        cards << makeCard(constant);
    m_scrollArea->setWidget(makePanel(cards << Stretch{1}, {10, 0, 10, 6}, 12));
}

void AmbiguousConstantsView::clear()
{
    m_decisions = {};
    setConstants({});
}

void AmbiguousConstantsView::setDecision(const std::string& nodeName, bool follows)
{
    std::erase(m_decisions.follow, nodeName);
    std::erase(m_decisions.keep, nodeName);
    (follows ? m_decisions.follow : m_decisions.keep).push_back(nodeName);
}

QWidget* AmbiguousConstantsView::makeCard(const AmbiguousConstant& constant)
{
    QLabel* name = makeMessageLabel();
    name->setText("<a href='#'>" + insertBreakOpportunities(toQt(constant.nodeName)).toHtmlEscaped() + "</a>");
    name->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    connect(name, &QLabel::linkActivated, this, [this, node = constant.node] { emit nodeActivated(node); });
    auto* choices = new QFormLayout;
    choices->setVerticalSpacing(2);
    for (const bool follows : {true, false}) {
        const QString& value = follows ? constant.proposedValue : constant.oldValue;
        if (value.isEmpty())
            continue;
        auto* button = new QRadioButton(follows ? tr("Follow") : tr("Keep"));
        button->setAccessibleName(button->text() + u' ' + toQt(constant.nodeName));
        button->setChecked(m_decisions.findDecision(constant.nodeName) ==
                           (follows ? Decision::Follow : Decision::Keep));
        connect(button, &QRadioButton::clicked, this, [this, follows, nodeName = constant.nodeName] {
            setDecision(nodeName, follows);
            emit decisionsChanged();
        });
        QLabel* label = makeMessageLabel();
        label->setText(value.toHtmlEscaped());
        choices->addRow(button, label);
    }
    return makePanel({name, makeHintLabel(replaceBackticksWithQuotes(constant.reason)), choices}, {}, 3);
}

} // namespace lapidary
