#pragma once

#include "model/passes/reshape/plan.h"
#include "views/common/widgets.h"

namespace lapidary {

/// Lists the constants that may depend on a changed size, each with a choice to follow the size or to keep its value.
class AmbiguousConstantsView : public QWidget {
    Q_OBJECT

public:
    explicit AmbiguousConstantsView(QWidget* parent = nullptr);

    /// Hides the view if there are none. Earlier choices stay in effect until clear().
    void setConstants(std::vector<AmbiguousConstant> constants);
    void clear();
    const ConstantDecisions& decisions() const { return m_decisions; }

signals:
    void decisionsChanged();
    /// Every listed constant now has a decision.
    void accepted();
    void nodeActivated(lapidary::NodeId node);

private:
    void setDecision(const std::string& nodeName, bool follows);
    QWidget* makeCard(const AmbiguousConstant& constant);

    std::vector<AmbiguousConstant> m_constants;
    ConstantDecisions m_decisions;
    QLabel* m_heading;
    QScrollArea* m_scrollArea;
};

} // namespace lapidary
