#pragma once

#include "model/io/image/color_map.h"
#include "model/io/image/tile_layout.h"
#include "views/common/widgets.h"

namespace lapidary {

/// A titled form in a side panel.
class Section : public QWidget {
    Q_OBJECT

public:
    explicit Section(const QString& title, QWidget* parent = nullptr);

protected:
    QFormLayout& form() const { return *m_form; }

    /// The label is the field's accessible name too.
    template <typename Field>
    Field* addField(const QString& label, Field* field)
    {
        field->setAccessibleName(label);
        field->setSizePolicy(QSizePolicy::Ignored, field->sizePolicy().verticalPolicy());
        m_form->addRow(label, field);
        return field;
    }

    QComboBox* addChoice(const QString& label, const QStringList& choices)
    {
        return addField(label, makeComboBox({}, choices));
    }

private:
    QFormLayout* m_form;
};

/// Stacks `sections` vertically in a scroll area.
QScrollArea* makeSidePanel(const QList<QWidget*>& sections);

/// Selects the role of each axis and the current index on it.
class AxesSection : public Section {
    Q_OBJECT

public:
    explicit AxesSection(QWidget* parent = nullptr);

    /// The colour and tile roles are available only if `isImageMode`.
    void setSlicing(const Slicing& slicing, bool isImageMode);

signals:
    void slicingSelected(const lapidary::Slicing& slicing);

private:
    struct AxisRow {
        QComboBox* role = nullptr;
        QDoubleSpinBox* axisIndex = nullptr; ///< A dimension may exceed the range of int.
    };

    AxisRow addAxis(size_t axis);

    Slicing m_slicing;
    bool m_isImageMode = false;
    std::vector<AxisRow> m_rows;
};

/// Configures the mapping from values to colours.
class ColoursSection : public Section {
    Q_OBJECT

public:
    explicit ColoursSection(QWidget* parent = nullptr);

    /// Shows only the fields that apply to an image with `channels` channels.
    void setChannels(int channels);
    void setMap(ColorMap::Map map);
    /// The user's custom range is ignored unless `usesCustomRange`.
    ColorMap makeColorMap(const Statistics& statistics, bool usesCustomRange) const;
    /// Shows the range in use, for the user to change.
    void showRange(ValueRange range);

signals:
    void changed();

private:
    enum RangeChoice { Automatic, Full, Custom };

    void applyCustomRange();

    QComboBox* m_map;
    QComboBox* m_order;
    QComboBox* m_rangeChoice;
    QLineEdit* m_low;
    QLineEdit* m_high;
    ValueRange m_range;
    int m_channels = 1;
};

class Histogram : public QWidget {
    Q_OBJECT

public:
    explicit Histogram(QWidget* parent = nullptr);

    void setStatistics(Statistics statistics);
    /// A logarithmic scale shows the rare values beside the common ones.
    void setLogarithmic(bool isLogarithmic);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString describeBin(qsizetype bin) const;

    Statistics m_statistics;
    bool m_isLogarithmic = false;
};

class StatisticsSection : public Section {
    Q_OBJECT

public:
    explicit StatisticsSection(QWidget* parent = nullptr);

    /// `statistics` is nullopt while they are being computed. `remark`, if any, describes the measured data.
    void setStatistics(const std::optional<Statistics>& statistics, const QString& remark);

signals:
    void elementSelected(std::int64_t index);

private:
    QLabel* m_remark;
    Histogram* m_histogram;
    QCheckBox* m_logarithmic;
    QList<QLabel*> m_values;
    QPushButton* m_findNonFinite;
    std::vector<std::int64_t> m_nonFiniteIndices;
};

} // namespace lapidary
