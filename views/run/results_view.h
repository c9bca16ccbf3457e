#pragma once

#include "model/runtime/benchmark.h"
#include "model/runtime/verifier.h"
#include "views/common/list_view.h"
#include "views/graph/highlights.h"

namespace lapidary {

/// Shows the result of the last run: its values, their errors against a reference, or its profile.
class ResultsView : public ListView {
    Q_OBJECT

public:
    explicit ResultsView(QWidget* parent = nullptr);

    void clearResults();
    void showValues(const RunResult& result);
    void showVerification(const VerificationReport& verification);
    /// Shows a tree of groups and their nodes by descending time, followed by the totals per operator.
    void showProfile(const std::map<NodeId, double>& seconds, const GroupTree& groupTree);

signals:
    void valueActivated(int valueIndex);
    void nodeSelected(lapidary::NodeId id);
    void groupSelected(lapidary::GroupId id);

private:
    void resetColumns(const QStringList& headings);

    QStandardItemModel m_model;
};

/// Tints each node by its time relative to the slowest node.
Overlay makeProfileOverlay(const std::map<NodeId, double>& seconds);

Tone getVerdictTone(Verdict verdict);

} // namespace lapidary
