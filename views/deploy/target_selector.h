#pragma once

#include "model/edits/targets/target_file.h"
#include "views/common/widgets.h"

namespace lapidary {

/// Offers the named targets and a target file. It starts with the last choice, because one device serves many models.
class TargetSelector : public QComboBox {
    Q_OBJECT

public:
    /// A non-empty `noTargetText` adds a first item whose reference is empty.
    explicit TargetSelector(const QString& noTargetText = {});

    /// What loadTarget() takes.
    QString getReference() const { return currentData().toString(); }
    void selectFile(const QString& path);

signals:
    void targetChanged();

private:
    void handleActivation();

    int m_previousIndex = 0;
};

/// States the target's version, its limits and where they come from.
QString formatTargetSummary(const TargetLimits& target);

} // namespace lapidary
