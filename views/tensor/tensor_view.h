#pragma once

#include "views/tensor/tensor_page.h"
#include "views/tensor/tensor_pane.h"
#include "views/tensor/tensor_tool_bar.h"

namespace lapidary {

class AxesSection;
class ColoursSection;
class ElementValueLabel;
class StatisticsSection;

/// Displays a tensor with its tools, or several of one shape side by side with synchronized navigation.
class TensorView : public QWidget {
    Q_OBJECT

public:
    explicit TensorView(QWidget* parent = nullptr);

    /// `selectedIndex` is the item for statistics, saving and comparison. Equal dimensions keep the position.
    void setItems(std::vector<TensorItem> items, size_t selectedIndex = 0);
    void selectItem(size_t selectedIndex);
    void setCellEditor(CellEditor editor);

    TensorToolBar& tools() const { return *m_tools; }
    /// Returns the item as displayed, so possibly dequantized.
    TensorItem getSelectedItem() const;
    bool isIdle() const { return std::ranges::all_of(m_panes, &TensorPane::isIdle); }

signals:
    void statusMessagePosted(const QString& message);
    void failed(const QString& message);

private:
    void connectTools();
    TensorPane* addPane();
    void updateCellEditor();
    void showTensors();
    void setSlicing(const Slicing& slicing);
    void goToElement(std::int64_t index);
    void showSlicing();
    void showColorMap();
    void showStatistics();
    void showElement(std::int64_t index);
    void showSummary();
    void saveImage();

    bool isImageMode() const { return m_tools->picture->isChecked(); }
    bool isDequantized() const { return m_tools->dequantize->isChecked() && m_items[m_selectedIndex].dequantized; }
    const Slicing& slicing() const { return isImageMode() ? m_imageSlicing : m_tableSlicing; }
    std::optional<ColorMap> getPaneColorMap(size_t pane) const;

    TensorToolBar* m_tools;
    QSplitter* m_paneRow;
    AxesSection* m_axes;
    ColoursSection* m_colours;
    StatisticsSection* m_statistics;
    ElementValueLabel* m_elementValueLabel;
    QLabel* m_summary;
    std::vector<TensorPane*> m_panes;
    std::vector<TensorItem> m_items;
    size_t m_selectedIndex = 0;
    Slicing m_tableSlicing;
    Slicing m_imageSlicing;
    CellEditor m_editor;
};

} // namespace lapidary
