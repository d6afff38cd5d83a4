package dev.weft.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fabric.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McaParametersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      pml ucx                                                | ucx
      pml ucx btl self,vader                                 | ucx
      btl ^openib pml ucx mtl ofi                            | ucx
      pml cm mtl ofi                                         | ofi
      mtl_ofi_provider_include verbs;ofi_rxm,tcp mtl ofi     | ofi:verbs;ofi_rxm
      pml ob1 mtl ofi btl self,tcp                           | tcp
      pml ^ucx mtl ^ofi btl self,vader                       | shm
      btl self,vader,openib                                  | auto
      """)
  void parametersAgreeOnOneTransportInAnyOrder(String words, String transport) {
    List<String> all = List.of(words.split(" "));
    assertThat(
            IntStream.range(0, all.size() / 2)
                .mapToObj(i -> McaParameters.meaning(all.get(2 * i), all.get(2 * i + 1), all))
                .flatMap(Optional::stream)
                .distinct())
        .containsExactly(new McaParameters.Meaning(Setting.TRANSPORT, transport));
  }
}
